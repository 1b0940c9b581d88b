"""A lead's changes to one PR of the gold set. Each takes the `Target` that says which, and as of when."""
