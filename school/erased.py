"""Recognising an erased child in a later class list, without keeping their name or id."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from school.models import ErasedMark, User
from school.rosters.matching.comparing import plain_id, words_of
from school.rosters.reading.vocabulary import key

KEPT_FOR = timedelta(days=365)
# After this long, a child of the same name in a leaver's class is somebody else.
_RECENT = timedelta(days=90)


def marks_of(name: str, ids: Iterable[str], classes: Iterable[str]) -> set[str]:
    """Keyed digests of the name with each id, and with each class."""
    others = [*(f"id {plain_id(id)}" for id in ids if id), *(f"class {key(at)}" for at in classes)]
    texts = (f"{sorted(words_of(name))} {other}" for other in others)
    return {
        salted_hmac("school.erased", each, algorithm="sha256").hexdigest()[:16] for each in texts
    }


def leave_marks(*, child: User) -> None:
    """Before the child's rows go. A name and a class are used only for want of an id."""
    ids = [each.key.partition(":")[2] for each in child.roster_ids.all()]
    today = timezone.localdate()
    is_recent = child.archived_on is None or today - child.archived_on < _RECENT
    classes = [*child.classes.all(), *child.former_classes.all()] if is_recent and not ids else []
    ErasedMark.objects.bulk_create(
        [
            ErasedMark(school_id=child.school_id, digest=mark, made_on=today)
            for mark in marks_of(child.name, ids, (each.name for each in classes))
        ],
        ignore_conflicts=True,
    )


def forget_old_marks() -> None:
    ErasedMark.objects.filter(made_on__lt=timezone.localdate() - KEPT_FOR).delete()
