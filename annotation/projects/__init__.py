"""Projects, their people, their history and their background jobs."""
