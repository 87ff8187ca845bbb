"""Animals for many children at once, so that classmates, and above all namesakes, differ."""

from collections import defaultdict, deque
from collections.abc import Hashable, Sequence

from school.animals import Animal, free_animal


class Animals:
    """Who has which animal in each class. A class is anything hashable."""

    def __init__(self) -> None:
        # Past this many, every animal is taken, and looking at more would only be slow.
        self._places: defaultdict[Hashable, deque[tuple[str, str]]] = defaultdict(
            lambda: deque(maxlen=2 * len(Animal))
        )

    def add(self, name: str, animal: str, classes: Sequence[Hashable]) -> None:
        for place in self._places_of(name, classes):
            self._places[place].append((name, animal))

    def choose(self, name: str, classes: Sequence[Hashable], *, own: str = "") -> str:
        """A child keeps their `own` unless a classmate has it and another is better."""
        others = [pair for at in self._places_of(name, classes) for pair in self._places[at]]
        return free_animal(name, others, own=own)

    def _places_of(self, name: str, classes: Sequence[Hashable]) -> list[Hashable]:
        # Children with no class are listed together, so they count as one.
        return [at for each in classes or [None] for at in (each, (each, name.casefold()))]
