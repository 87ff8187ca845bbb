from tutoring.models.controls import Controls
from tutoring.models.recommendations import Recommendation, SecondLook

__all__ = ["Controls", "Recommendation", "SecondLook"]
