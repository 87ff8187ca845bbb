"""How strongly the evidence says that one row is one record."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from school.rosters.matching.classmates import ENOUGH, Place
from school.rosters.matching.comparing import Age, Name
from school.rosters.matching.records import Reason


class Id(Enum):
    SAME = auto()
    # The same, but so short that it may be only a row number.
    SAME_NUMBER = auto()
    # The record has another of the same kind.
    OTHER = auto()
    # As OTHER, but the list's ids have slipped from child to child, or are all new.
    CHANGED = auto()
    UNKNOWN = auto()


class Strength(IntEnum):
    # Asked about, and assumed to be another child.
    UNLIKELY = 1
    # Asked about, and assumed to be the same child.
    POSSIBLE = 2
    # Shown, with that answer already chosen.
    LIKELY = 3
    SURE = 4


@dataclass(frozen=True, slots=True)
class Evidence:
    id: Id
    name: Name
    age: Age
    place: Place
    is_archived: bool
    is_export: bool
    # How many of the record's classmates are in the row's class.
    beside: int
    # The list holds most of the record's class.
    has_classmates: bool
    # The record's class is listed, with other children in it.
    is_class_replaced: bool
    # The names differ in no more than accents and order.
    has_same_words: bool

    @property
    def age_fits(self) -> bool:
        return self.age in (Age.UNKNOWN, Age.SAME, Age.GROWN)

    @property
    def is_by_id(self) -> bool:
        return self.id == Id.SAME or (self.id == Id.SAME_NUMBER and self.place == Place.STAYS)


Verdict = tuple[Strength, Reason]


def weigh(evidence: Evidence) -> Verdict | None:
    """None if they are plainly two children."""
    if evidence.is_by_id and (evidence.id == Id.SAME or evidence.name != Name.SAME):
        return _by_id(evidence)
    if evidence.name == Name.OTHER:
        return None
    if evidence.id == Id.OTHER:
        is_near = evidence.place in (Place.STAYS, Place.MOVED) and evidence.age != Age.FAR
        is_asked = is_near and evidence.name == Name.SAME and not evidence.is_archived
        return (Strength.UNLIKELY, Reason.ID) if is_asked else None
    if evidence.is_archived:
        return _of_leaver(evidence)
    if evidence.name != Name.SAME:
        return _by_part_of_name(evidence)
    strength, reason = _by_name(evidence)
    if strength == Strength.SURE and evidence.id == Id.CHANGED:
        return Strength.LIKELY, Reason.ID
    return strength, reason


def _by_id(evidence: Evidence) -> Verdict:
    if evidence.name == Name.SAME:
        return Strength.LIKELY if evidence.age == Age.FAR else Strength.SURE, Reason.AGE
    if evidence.age == Age.FAR:
        return Strength.UNLIKELY, Reason.NAME
    if evidence.name == Name.PART:
        return Strength.LIKELY, Reason.NAME
    if evidence.name == Name.ALIKE and evidence.age_fits:
        return Strength.LIKELY if evidence.id == Id.SAME else Strength.POSSIBLE, Reason.NAME
    is_trusted = evidence.is_export and evidence.place == Place.STAYS and evidence.age_fits
    return Strength.POSSIBLE if is_trusted else Strength.UNLIKELY, Reason.NAME


def _of_leaver(evidence: Evidence) -> Verdict | None:
    """The office may not have taken a leaver off its list yet."""
    if evidence.place != Place.STAYS:
        is_asked = evidence.name == Name.SAME and evidence.age != Age.FAR
        return (Strength.UNLIKELY, Reason.LEAVER) if is_asked else None
    if evidence.name == Name.ALIKE:
        return None
    is_known = evidence.age in (Age.SAME, Age.GROWN) or evidence.id == Id.SAME_NUMBER
    fits = evidence.age_fits or evidence.age == Age.STALE
    is_leaver = fits and (evidence.beside or is_known)
    return Strength.LIKELY if is_leaver else Strength.UNLIKELY, Reason.LEAVER


def _by_part_of_name(evidence: Evidence) -> Verdict | None:
    """An earlier import may have read only a surname, or the wrong letters."""
    is_same_list = evidence.has_classmates and evidence.place != Place.AMONG_NEWCOMERS
    if evidence.name == Name.PART and is_same_list and evidence.age != Age.FAR:
        is_left_behind = evidence.place == Place.MOVED and not evidence.beside
        return Strength.UNLIKELY if is_left_behind else Strength.LIKELY, Reason.NAME
    is_unplaced = evidence.name == Name.PART and evidence.place == Place.RECORD_HAS_NONE
    is_near = evidence.place == Place.STAYS or is_unplaced or evidence.has_same_words
    is_asked = is_near and evidence.age != Age.FAR
    return (Strength.UNLIKELY, Reason.NAME) if is_asked else None


def _by_name(evidence: Evidence) -> Verdict:
    place = evidence.place
    if place == Place.ELSEWHERE:
        is_vouched = evidence.has_classmates or evidence.id == Id.SAME_NUMBER
        is_same = is_vouched and evidence.age_fits
        return Strength.LIKELY if is_same else Strength.UNLIKELY, Reason.OTHER_CLASS
    if not evidence.age_fits:
        return _against_age(evidence), Reason.AGE
    if place == Place.AMONG_NEWCOMERS:
        is_same = evidence.age == Age.GROWN
        return Strength.POSSIBLE if is_same else Strength.UNLIKELY, Reason.NEW_CLASSMATES
    if place == Place.MOVED and evidence.beside < 2:
        # All of their class have gone, and they most likely went too.
        has_left = evidence.is_class_replaced and not evidence.has_classmates
        return Strength.UNLIKELY if has_left else Strength.LIKELY, Reason.MOVED
    is_seen = place != Place.ROW_HAS_NONE
    return Strength.SURE if is_seen else Strength.LIKELY, Reason.MOVED


def _against_age(evidence: Evidence) -> Strength:
    if evidence.age == Age.STALE and (evidence.beside or evidence.is_by_id):
        return Strength.LIKELY
    is_corrected = evidence.age == Age.NEAR and (evidence.beside >= ENOUGH or evidence.is_by_id)
    return Strength.POSSIBLE if is_corrected else Strength.UNLIKELY
