"""Pull requests, runs, comments, gold labels and defects, and the files they come in."""
