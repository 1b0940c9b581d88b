"""Finding and masking values in text, diffs and records, without Django."""
