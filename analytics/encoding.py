"""How models and findings are stored: MessagePack with named fields, compressed by zlib.

Compression makes a year's findings fit one page of the database, and its checksum shows damage.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum

from msgspec import DecodeError, Raw, Struct, msgpack

from analytics.model import Family, Finding, Learner, Named, Status, parse_fact
from analytics.model.diagnosis import is_subject

UNREADABLE = (zlib.error, DecodeError, UnicodeDecodeError)
_STATUSES = {status.value: status for status in Status}
_NAMED, _FAMILIES = frozenset(Named), frozenset(Family)


class FindingGroup(StrEnum):
    OPEN = "open"
    DISMISSED = "dismissed"
    MENDED = "mended"


def encode_learner(learner: Learner) -> bytes:
    return zlib.compress(msgpack.encode(learner), level=3)


def decode_learner(data: bytes | memoryview) -> Learner:
    """Raises one of `UNREADABLE`."""
    return msgpack.decode(zlib.decompress(data), type=Learner)


class _Parts(Struct):
    statuses: Raw = Raw()
    findings: dict[str, list[Raw]] = {}


class EncodedDiagnosis:
    """A child's statuses and findings, each decoded only when it is asked for.

    Another version may have stored them. What this one cannot read or put into words is left out.
    """

    def __init__(self, packed: bytes = b"") -> None:
        self.packed = packed
        try:
            self._parts = msgpack.decode(packed, type=_Parts)
        except UNREADABLE:
            self._parts = _Parts()

    @classmethod
    def of(
        cls, statuses: Mapping[str, Status], findings: Mapping[FindingGroup, Sequence[Finding]]
    ) -> "EncodedDiagnosis":
        return cls(msgpack.encode({"statuses": statuses, "findings": findings}))

    @classmethod
    def decompress(cls, data: bytes | memoryview) -> "EncodedDiagnosis":
        try:
            return cls(zlib.decompress(data))
        except zlib.error:
            return cls()

    def compress(self) -> bytes:
        return zlib.compress(self.packed)

    def statuses(self) -> dict[str, Status]:
        try:
            stored = msgpack.decode(self._parts.statuses, type=dict[str, str])
        except UNREADABLE:
            return {}
        return {
            subject: _STATUSES[status]
            for subject, status in stored.items()
            if status in _STATUSES and (_is_skill(subject) or subject in _FAMILIES)
        }

    def findings(self, group: FindingGroup) -> Iterator[Finding]:
        for raw in self._parts.findings.get(group, ()):
            with suppress(*UNREADABLE):
                finding = msgpack.decode(raw, type=Finding)
                skills = {answer.skill for answer in (*finding.evidence, *finding.examples)}
                if is_subject(finding.kind, finding.subject) and all(map(_is_skill, skills)):
                    yield finding


def _is_skill(key: str) -> bool:
    return parse_fact(key) is not None or key in _NAMED
