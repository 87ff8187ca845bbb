"""Schools, their people and their classes. Of a child we keep a name, classes, and age or year."""

from school.models.audit import Action, AuditEntry
from school.models.classes import SchoolClass
from school.models.clicks import RecentClick
from school.models.erased import Erased, ErasedMark, MergedAccount
from school.models.people import Role, School, User
from school.models.rosters import ImportedChange, ImportRecord, RosterId, RosterImport
from school.models.sign_in import ApiToken, FailedTries, PasswordLink

__all__ = [
    "Action",
    "ApiToken",
    "AuditEntry",
    "Erased",
    "ErasedMark",
    "FailedTries",
    "ImportRecord",
    "ImportedChange",
    "MergedAccount",
    "PasswordLink",
    "RecentClick",
    "Role",
    "RosterId",
    "RosterImport",
    "School",
    "SchoolClass",
    "User",
]
