"""What `flipsum restore` says that it did."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from flipsum.backups.restoring import Restored
from privacy.grants import GrantKind
from privacy.ledger import LEDGER
from school.first_run import setup_code
from school.models import Role, User

# By the kind of access, and whether what replaced it is known.
HEADINGS = {
    (GrantKind.CARD, True): "Replaced cards (the newer ones work)",
    (GrantKind.CARD, False): "Replaced cards (print new ones)",
    (GrantKind.PICTURES, True): "Replaced picture passwords (the newer ones work)",
    (GrantKind.PICTURES, False): "Replaced picture passwords (look up the new ones)",
    (GrantKind.PASSWORD, True): "Changed passwords (the newer ones work)",
    (GrantKind.PASSWORD, False): "Changed passwords (set new ones with `flipsum password`)",
    (GrantKind.EMAIL, True): "Changed email addresses (the newer ones are kept)",
    (GrantKind.EMAIL, False): "Removed email addresses",
    (GrantKind.TOKEN, False): "Revoked API tokens",
    (GrantKind.LINK, False): "Used, replaced or expired password links",
    (GrantKind.TEACHING, False): "Teachers taken off a class",
    (GrantKind.ADMINISTRATOR, False): "No longer administrators",
    (GrantKind.ACCOUNT, False): "Archived people",
    (GrantKind.CLASS_CODE, True): "Changed class codes (the newer ones work)",
    (GrantKind.CLASS_CODE, False): "Changed class codes (look up the new ones)",
    (GrantKind.OPEN_CLASS, False): "Archived classes",
}


def summary_of(file: Path, restored: Restored) -> Iterator[str]:
    kept = f" What it replaced is kept in {restored.kept}." if restored.kept else ""
    yield f"Restored {file}.{kept}"
    if not restored.had_history:
        yield (
            f"There was no {LEDGER} and no earlier data here, so no erasure or revocation since "
            "the backup is known. If the old data folder has that file, copy it and restore again."
        )
    if restored.erased:
        yield f"People who were erased since the backup, and are erased again: {restored.erased}."
    if not restored.revoked:
        return
    yield "Access that was revoked since the backup stays revoked:"
    names = defaultdict(set)
    for each in restored.revoked:
        names[each.kind, each.has_successor].add(each.whose)
    for key, heading in HEADINGS.items():
        if key in names:
            yield f"  {heading}: {', '.join(sorted(names[key]))}"
    yield "To give all of it back, restore again with --revive-access."
    yield from _leaderless(restored)


def _leaderless(restored: Restored) -> Iterator[str]:
    """A school's administrator may have handed over to someone who came after the backup."""
    kinds = (GrantKind.ACCOUNT, GrantKind.ADMINISTRATOR)
    gone = {each.whose for each in restored.revoked if each.kind in kinds}
    staff = User.objects.exclude(role=Role.STUDENT).select_related("school")
    led = {each.school for each in staff if each.is_administrator and each.is_active}
    for school in {each.school for each in staff if each.username in gone} - led:
        remedy = (
            "`flipsum serve` will print a link that makes one."
            if setup_code() and not school.is_simulated
            else "Restore again with --revive-access, and hand over again."
        )
        yield f"{school.name} has no administrator now. {remedy}"
