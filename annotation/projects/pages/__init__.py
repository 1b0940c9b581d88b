"""Pages only read. Their forms write through the REST API, except for those that sign a person in."""
