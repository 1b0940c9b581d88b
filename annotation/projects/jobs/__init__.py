"""Background work. A job is a row first and a Celery message second, so a lost message loses nothing."""
