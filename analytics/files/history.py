"""One learner's rows, put in time order and with repeats counted once."""

from dataclasses import dataclass, field
from itertools import pairwise

from analytics.files.times import When
from analytics.model import Answer


@dataclass(slots=True)
class History:
    """One learner's answers, and the place of each among all of the table's."""

    age: int | None
    has_seconds: bool = False
    answers: list[Answer] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    # The place of each row that repeats another, and the place of that other.
    repeats: dict[int, int] = field(default_factory=dict)
    _moments: list[float] = field(default_factory=list)
    # For a row with a time of day, its column `a`, which tells 5+7 from 7+5.
    _firsts: list[int | None] = field(default_factory=list)

    def add(self, answer: Answer, *, place: int, when: When, first: int) -> None:
        """A row with no time stays beside the row above it."""
        if when.moment is not None:
            self._moments += [when.moment] * (len(self.answers) + 1 - len(self._moments))
        elif self._moments:
            self._moments.append(self._moments[-1])
        self.answers.append(answer)
        self.places.append(place)
        self._firsts.append(first if when.is_timed else None)

    def put_in_order(self) -> None:
        """Call it once, after the last row."""
        moments, firsts = self._moments, self._firsts
        self._moments, self._firsts = [], []
        if all(earlier < later for earlier, later in pairwise(moments)):
            return
        rows = range(len(moments))
        # In a file that runs backwards, so do the rows of one day.
        if moments[0] > moments[-1] and all(a >= b for a, b in pairwise(moments)):
            rows = rows[::-1]
        kept: list[int] = []
        seen: dict[tuple[object, ...], int] = {}
        for row in sorted(rows, key=moments.__getitem__):
            answer, place = self.answers[row], self.places[row]
            marks = (moments[row], firsts[row], answer.skill, answer.given, answer.right)
            if firsts[row] is None or seen.setdefault(marks, place) == place:
                kept.append(row)
            else:
                self.repeats[place] = seen[marks]
        self.answers = [self.answers[row] for row in kept]
        self.places = [self.places[row] for row in kept]
