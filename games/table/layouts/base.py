"""What the six layouts share: cards in their places, flips, passes and the true fact."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct
from msgspec.structs import replace

from games.engine import Event, Question, Rules, State, Step
from games.engine.rules import Legal
from games.table import facts
from games.table.faces import Deck
from games.table.phrases import Say
from games.table.pictures import picture_of
from games.table.scenes import Face, Holdings, Key, Pad, Panel, Scene, Spot, Strip
from games.table.seating import Seating
from games.table.speech import Line
from games.table.strategies import hint_for

R = TypeVar("R", bound=Rules[Any])
S = TypeVar("S", bound=State)

# How long a slide stays, in seconds, unless its speech takes longer.
PAUSE_SECONDS = 0.3
SHORT_SECONDS = 0.8
MESSAGE_SECONDS = 1.4
POINT_SECONDS = 2.0
CORRECTION_SECONDS = 7.0

# The verb of the true answer that a child taps in after a mistake.
CORRECT = "correct"

PASS = Key(gettext_lazy("Pass"), "pass", style="no", icon="redo-2")
GO_ON = Key(gettext_lazy("Go on"), action="go-on", style="go", icon="arrow-right")
TURN_BACK = Key(gettext_lazy("Back"), action="turn", style="tool", icon="undo-2")


class Slide(Struct, Generic[S], frozen=True):
    """A scene that shows part of what a move did, for a set time."""

    panel: Panel
    state: S
    seconds: float
    # The state of the cards, where they lag behind the scores.
    felt: S | None = None
    spotlight: tuple[int, ...] = ()
    # It shows no more than the table after its move does, so it is dropped if nothing follows.
    is_transient: bool = False


@dataclass(frozen=True)
class Layout(ABC, Generic[R, S]):
    rules: R
    seating: Seating
    deck: Deck
    # The facts that the tutor wants brought up, such as "7+5".
    focus: Sequence[str] = ()
    # See `games.table.pace`.
    is_quick: bool = False
    # How many figures the pad takes.
    digits: ClassVar[int] = 2

    def scene(
        self,
        state: S,
        panel: Panel,
        version: int = 0,
        *,
        felt: S | None = None,
        legal: Legal | None = None,
    ) -> Scene:
        """The whole table. `felt` is as in a `Slide`."""
        return Scene(
            mechanism=self.rules.mechanism,
            version=version,
            players=tuple((each, self.holdings(state, each.seat)) for each in self.seating.players),
            spotlight=self.rules.to_move(state),
            spots=tuple(self.spots(felt or state, legal or {})),
            strip=self.strip(state),
            panel=panel,
        )

    def spots(self, state: S, legal: Legal) -> Iterator[Spot]:
        up, name = dict(state.face_up), _("Card %d")
        for place in range(len(self.rules.deck)):
            label = name % (place + 1)
            if place in up:
                face = self.deck.face(up[place], place)
                yield Spot(place, f"{label}: {face.label}", face)
            elif place in state.places:
                yield Spot(place, label, verb="flip" if "flip" in legal else "", value=place)
            else:
                yield Spot(place, label, is_empty=True)

    def holdings(self, state: S, seat: int) -> Holdings:
        return Holdings(state.scores[seat])

    def strip(self, state: S) -> Strip | None:
        return None

    @abstractmethod
    def ask(self, state: S, legal: Legal, question: Question | None) -> Panel:
        """The panel for a seat that is to move."""

    def ask_again(self, question: Question, state: S) -> Panel:
        """The panel in which a child corrects a mistake that they made in `state`."""
        pad = Pad(CORRECT, self.digits)
        return Panel(line=facts.asking(question), row=facts.equation(question), pad=pad)

    def watch(self, state: S) -> Panel:
        """The panel while someone else is to move."""
        mover = self.seating[state.turn]
        return Panel(line=Say.THEIR_TURN(who=mover.name), speaker=mover, mood="watching")

    def narrate(self, step: Step, before: S, after: S) -> Iterator[Slide[S]]:
        """The slides of one move."""
        seat = step.move.seat
        if seat is None or seat in self.seating.here:
            return
        if step.move.verb == "flip":
            yield Slide(self.watch(after), after, SHORT_SECONDS, is_transient=True)
        elif step.move.verb == "pass":
            yield Slide(
                self.says(seat, Say.PASSES(who=self.seating[seat].name)), before, MESSAGE_SECONDS
            )

    def says(self, seat: int | None, line: Line, **parts: Any) -> Panel:
        return Panel(line=line, speaker=self.seating[seat], **parts)

    def hint(self, question: Question, state: S) -> Panel:
        """A strategy's first step. Letters and words have none."""
        return hint_for(question) if self.deck.shows_numbers else self.explain(question, state)

    def explain(self, question: Question, state: S) -> Panel:
        """The true fact, for a second hint and after a mistake."""
        row, picture = facts.true_row(question), picture_of(question)
        return Panel(line=facts.true_line(question), row=row, picture=picture)

    def correct(self, question: Question, state: S, opening: Line | None = None) -> Slide[S]:
        fact = self.explain(question, state)
        line = (opening or Say.LOOK()) + fact.line
        panel = Panel(line=line, row=fact.row, picture=fact.picture, keys=(GO_ON,), mood="fact")
        return Slide(panel, state, CORRECTION_SECONDS)

    def to_flip(self, state: S) -> Line:
        return Say.FLIP_ANOTHER() if state.face_up else Say.FLIP()

    def faces_up(self, state: S) -> tuple[Face, ...]:
        return tuple(self.deck.face(number, place) for place, number in state.face_up)


def correcting(key: Key, answer: int) -> Key:
    """The same key, to correct a mistake with."""
    return replace(key, verb=CORRECT, value=answer)


def event_in(step: Step, kind: str) -> Event | None:
    return next((event for event in step.events if event.kind == kind), None)


def values(legal: Legal, verb: str) -> Iterable[int]:
    return legal.get(verb) or ()
