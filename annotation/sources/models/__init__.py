from .connection import Connection
from .pulled import Pulled

__all__ = ["Connection", "Pulled"]
