"""From accepted labels to figures."""
