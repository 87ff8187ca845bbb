"""Gives each record to at most one row, and finds where that is in doubt."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from school.rosters.matching.classmates import Place
from school.rosters.matching.comparing import Age, Name, all_words, words_of
from school.rosters.matching.records import Doubt, Listed, Matching, Reason, Record
from school.rosters.matching.weighing import Evidence, Id, Strength

MOST_OFFERED = 6


@dataclass(frozen=True, slots=True, eq=False)
class Pair:
    row: Listed
    record: Record
    evidence: Evidence
    strength: Strength
    reason: Reason

    @property
    def rank(self) -> tuple[object, ...]:
        evidence = self.evidence
        return (
            not self.row.is_gone,
            evidence.is_by_id and evidence.name in (Name.SAME, Name.PART),
            evidence.name == Name.SAME,
            not evidence.is_archived,
            evidence.age_fits,
            evidence.beside > 0,
            self.strength,
            evidence.place == Place.STAYS,
            evidence.age == Age.SAME,
            evidence.name == Name.PART and len(self.record.name),
        )

    @property
    def is_sure(self) -> bool:
        """A row that has left gives nobody its history, so less evidence will do."""
        if not self.row.is_gone or self.strength != Strength.LIKELY:
            return self.strength == Strength.SURE
        evidence = self.evidence
        if self.reason == Reason.NAME:
            return evidence.is_by_id or words_of(self.record.name) <= all_words(self.row)
        # An office takes a leaver out of their class.
        return evidence.place == Place.ROW_HAS_NONE and evidence.has_classmates

    @property
    def is_a_claim(self) -> bool:
        """Whether it could be right, even if another pair is likelier."""
        evidence = self.evidence
        is_namesake = evidence.name == Name.SAME and evidence.age_fits and evidence.id != Id.OTHER
        return not self.row.is_gone and (is_namesake or self.strength >= Strength.POSSIBLE)


class Sharer:
    """Gives out the records, the likeliest pair first, and then looks for rival claims."""

    def __init__(self, rows: Sequence[Listed], pairs: list[Pair]) -> None:
        self.rows = rows
        self.of_row: defaultdict[Listed, list[Pair]] = defaultdict(list)
        self.of_record: defaultdict[Record, list[Pair]] = defaultdict(list)
        self.chosen: dict[Listed, Pair] = {}
        self.holder: dict[Record, Pair] = {}
        for pair in sorted(pairs, key=lambda pair: pair.rank, reverse=True):
            self.of_row[pair.row].append(pair)
            self.of_record[pair.record].append(pair)
            is_free = pair.row not in self.chosen and pair.record not in self.holder
            if is_free and pair.strength >= Strength.POSSIBLE:
                self.chosen[pair.row] = self.holder[pair.record] = pair

    def share(self) -> Matching:
        contested = {row for row, pair in self.chosen.items() if self._is_contested(pair)}
        sure = (pair for row, pair in self.chosen.items() if pair.is_sure and row not in contested)
        matching = Matching({pair.row: pair.record for pair in sure})
        settled = set(matching.sure.values())
        for row in self.rows:
            pairs = [pair for pair in self.of_row[row] if pair.record not in settled]
            if pairs and row not in matching.sure and not row.is_gone:
                matching.doubts.append(self._doubt(row, pairs, is_contested=row in contested))
        return matching

    def _doubt(self, row: Listed, pairs: list[Pair], *, is_contested: bool) -> Doubt:
        own = self.chosen.get(row)
        is_tied = bool(own and self._is_tied(own))
        # Of namesakes who stay in their class, the list most likely has the order that it had.
        if own and is_tied and own.evidence.place not in (Place.STAYS, Place.RECORD_HAS_NONE):
            own = None
        first = own or pairs[0]
        candidates = list(dict.fromkeys(pair.record for pair in [first, *pairs]))[:MOST_OFFERED]
        is_rival = not own and first.strength >= Strength.POSSIBLE
        is_several = is_rival or (is_contested and first.strength == Strength.SURE)
        is_likely = bool(own and own.strength >= Strength.LIKELY and not is_tied)
        return Doubt(
            row,
            Reason.SEVERAL if is_several else first.reason,
            tuple(candidates),
            own.record if own else None,
            is_likely,
        )

    def _is_contested(self, pair: Pair) -> bool:
        if pair.evidence.is_by_id and pair.strength == Strength.SURE:
            return False
        for other in self.of_record[pair.record]:
            own = self.chosen.get(other.row)
            is_settled = own is not None and own.strength == Strength.SURE
            if other.is_a_claim and other.row.facts != pair.row.facts and not is_settled:
                return True
        is_missed = any(
            other.strength >= Strength.LIKELY
            and other.record not in self.holder
            and not other.record.is_archived
            for other in self.of_row[pair.row]
        )
        return is_missed or self._is_tied(pair)

    def _is_tied(self, pair: Pair) -> bool:
        """Could it as well be another row's record, or the row as well be another record?"""
        rank, facts = pair.rank, pair.row.facts
        for other in self.of_row[pair.row]:
            holder = self.holder.get(other.record)
            is_open = not holder or (holder.row.facts != facts and holder.rank <= other.rank)
            if other is not pair and other.rank == rank and is_open:
                return True
        return any(
            other.rank == rank and other.row.facts != facts and other.row not in self.chosen
            for other in self.of_record[pair.record]
        )
