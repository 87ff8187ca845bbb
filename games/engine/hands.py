"""The six ways to play one attempt at a goal."""

from enum import StrEnum

from games.engine.questions import Kind, Question


class Hand(StrEnum):
    TWO = "two"
    TWO_OR_THREE = "two-or-three"
    PLUS_TEN = "plus-ten"
    THREE = "three"
    DIFFERENCE = "difference"
    DIFFERENCE_PLUS_TEN = "difference-plus-ten"

    @property
    def goals(self) -> range:
        """The full range."""
        return _FULL_RANGES[self]

    @property
    def cards(self) -> int:
        """How many cards are flipped before the hand is first claimed."""
        return 3 if self is Hand.THREE else 2

    @property
    def subtracts(self) -> bool:
        return self is Hand.DIFFERENCE or self is Hand.DIFFERENCE_PLUS_TEN

    def offers_ten(self, cards_up: int) -> bool:
        if self is Hand.PLUS_TEN:
            return cards_up == 1
        return self is Hand.DIFFERENCE_PLUS_TEN and cards_up > 0

    def question(self, numbers: tuple[int, ...]) -> Question:
        """What is claimed of these numbers, any called ten included."""
        if self.subtracts:
            return Question(Kind.DIFFERENCE, (max(numbers), min(numbers)))
        return Question(Kind.SUM, numbers)


_FULL_RANGES = {
    Hand.TWO: range(19),
    Hand.TWO_OR_THREE: range(19),
    Hand.PLUS_TEN: range(29),
    Hand.THREE: range(1, 27),
    Hand.DIFFERENCE: range(10),
    Hand.DIFFERENCE_PLUS_TEN: range(20),
}
