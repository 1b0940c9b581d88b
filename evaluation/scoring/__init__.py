"""Figures from records, in plain Python."""
