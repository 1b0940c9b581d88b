class Conflict(Exception):
    """The request is well formed, but the state of the project does not allow it now."""
