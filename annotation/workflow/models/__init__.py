from .batch import Batch, Stage, Verdict
from .remarks import Flag, Reply
from .task import LABELLERS, OPEN, Deferral, LostLease, Queue, Task, labelled_by

__all__ = [
    "LABELLERS",
    "OPEN",
    "Batch",
    "Deferral",
    "Flag",
    "LostLease",
    "Queue",
    "Reply",
    "Stage",
    "Task",
    "Verdict",
    "labelled_by",
]
