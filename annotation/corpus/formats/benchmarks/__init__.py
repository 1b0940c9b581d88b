"""Public benchmarks. Their verdicts are kept under their own names, and never become our labels."""
