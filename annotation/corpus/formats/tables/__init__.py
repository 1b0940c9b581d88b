"""Records as rows of a table: CSV and xlsx."""
