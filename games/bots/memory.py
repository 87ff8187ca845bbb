"""What a player carries from one move to the next. It holds only what their seat was shown."""

from random import Random

from msgspec import Struct

from games.engine import Event, SeatView
from games.engine.state import Card

FACTS_KEPT = 30


class Memory(Struct, frozen=True):
    # The match's version when the player last looked.
    version: int = 0
    # The latest last.
    cards: tuple[Card, ...] = ()
    facts: tuple[str, ...] = ()
    # The player's own claims: how many were untrue, and how many true ones have followed.
    slips: int = 0
    true_claims: int = 0

    def latest(self, span: int) -> dict[int, int]:
        """The last few cards seen, by place."""
        return dict(self.cards[max(len(self.cards) - span, 0) :])


def watch(memory: Memory, view: SeatView, *, fade: float, rng: Random) -> Memory:
    """Take in what is new in the view. At each flip, every older card may `fade` away."""
    cards, facts = list(memory.cards), list(memory.facts)
    slips, true_claims = memory.slips, memory.true_claims
    for event in _new_events(view, memory.version):
        if event.kind == "flip" and event.place is not None and event.card is not None:
            cards = [card for card in cards if card.place != event.place and rng.random() >= fade]
            cards.append(Card(event.place, event.card))
        elif event.kind == "verdict" and event.question:
            if fact := event.question.fact:
                facts.append(fact)
            if event.seat == view.seat:
                is_true = event.value == event.truth
                slips, true_claims = (slips, true_claims + 1) if is_true else (slips + 1, 0)
    on_table = tuple(card for card in cards if card.place in view.state.places)
    return Memory(view.version, on_table, tuple(facts[-FACTS_KEPT:]), slips, true_claims)


def _new_events(view: SeatView, version: int) -> list[Event]:
    return [event for step in view.steps if step.version > version for event in step.events]
