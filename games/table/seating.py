"""Who sits at a table, and which of them are at this device."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Self

from django.utils.text import Truncator
from django.utils.translation import get_language

from games.models import Seat
from games.table.phrases import Say
from games.table.scenes import Player
from games.table.speech import Line, line_of
from school.animals import Animal
from school.models import User

COMPUTERS = ((Say.ROBOT, "robot"), (Say.ALIEN, "alien-monster"), (Say.DRAGON, "dragon-face"))
MAX_NAME_LENGTH = 18


@dataclass(frozen=True)
class Seating:
    players: tuple[Player, ...]
    # Empty for someone who is only looking on.
    here: tuple[int, ...] = ()

    @classmethod
    def of(
        cls, seats: Iterable[Seat], here: Collection[int] = (), handed_over: Collection[int] = ()
    ) -> Self:
        """`handed_over`: the children's seats that the computer had at the moment to be shown."""
        players: list[Player] = []
        for seat in seats:
            # To those who look on, a child who left or was erased still made the earlier moves.
            is_computer = seat.number in handed_over or (
                seat.is_computer and bool(here or not (seat.player or seat.has_played))
            )
            person = seat.player
            child = Player(seat.number, name_of(person), person.animal) if person else None
            if child and not is_computer:
                players.append(child)
            elif is_computer:
                away = child if seat.is_away and here else None
                players.append(computer(seat.number, sum(p.is_computer for p in players), away))
            else:
                players.append(Player(seat.number, Say.FRIEND(), "balloon"))
        return cls(tuple(players), tuple(sorted(here)))

    def __getitem__(self, seat: int | None) -> Player:
        assert seat is not None
        return self.players[seat]

    @property
    def is_shared(self) -> bool:
        return len(self.here) > 1

    def is_you(self, seat: int | None) -> bool:
        """On a shared tablet nobody is "you": each child is called by name."""
        return self.here == (seat,)

    def point_for(self, seat: int | None) -> Line:
        return Say.YOUR_POINT() if self.is_you(seat) else Say.THEIR_POINT(who=self[seat].name)


def computer(seat: int, which: int, standing_in_for: Player | None = None) -> Player:
    phrase, picture = COMPUTERS[which % len(COMPUTERS)]
    return Player(seat, phrase(), picture, is_computer=True, standing_in_for=standing_in_for)


def name_of(person: User) -> Line:
    """Their name is shown, and their animal spoken."""
    return Line(_shortened(person.name), _spoken(person.animal, get_language()))


def _shortened(name: str) -> str:
    return name if len(name) <= MAX_NAME_LENGTH else Truncator(name).chars(MAX_NAME_LENGTH)


@cache
def _spoken(animal: str, language: str) -> tuple[str, ...]:
    return line_of(Animal(animal).label).clips
