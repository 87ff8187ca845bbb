from tutoring.models.controls import Controls
from tutoring.models.lobby import OpenTable, Place
from tutoring.models.recommendations import Recommendation, SecondLook
from tutoring.models.sequences import Assignment, Progress, Sequence, Step, StepSeat

__all__ = [
    "Assignment",
    "Controls",
    "OpenTable",
    "Place",
    "Progress",
    "Recommendation",
    "SecondLook",
    "Sequence",
    "Step",
    "StepSeat",
]
