"""Reports of linters and models. Each is about one PR, which it does not name."""
