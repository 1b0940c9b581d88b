"""The few things that PostgreSQL and SQLite do differently."""
