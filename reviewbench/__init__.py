"""The site: settings, URLs, the Celery app, the command line and the demo."""
