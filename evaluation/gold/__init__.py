"""The gold set: which runs and pull requests are in it, and its defects."""
