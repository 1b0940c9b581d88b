from .batch import Batch, Stage, Verdict
from .remarks import Flag, Reply
from .task import OPEN, Deferral, LostLease, Queue, Task

__all__ = ["OPEN", "Batch", "Deferral", "Flag", "LostLease", "Queue", "Reply", "Stage", "Task", "Verdict"]
