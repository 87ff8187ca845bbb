from tutoring.models.controls import Controls
from tutoring.models.recommendations import Recommendation, SecondLook
from tutoring.models.sequences import Assignment, Progress, Sequence, Step, StepSeat

__all__ = [
    "Assignment",
    "Controls",
    "Progress",
    "Recommendation",
    "SecondLook",
    "Sequence",
    "Step",
    "StepSeat",
]
