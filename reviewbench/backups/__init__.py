"""A whole installation in one file: a zip of `manifest.json` and each table's rows."""
