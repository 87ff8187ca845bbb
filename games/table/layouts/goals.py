"""The goal games and goal races."""

import re
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engine import Question, Step
from games.engine.goals import Attempts, GoalState
from games.engine.rules import Legal
from games.table import facts
from games.table.faces import numeral
from games.table.layouts import slates
from games.table.layouts.base import (
    MESSAGE_SECONDS,
    PASS,
    POINT_SECONDS,
    TURN_BACK,
    Slide,
    event_in,
    values,
)
from games.table.layouts.claims import ClaimLayout
from games.table.phrases import Say
from games.table.scenes import Holdings, Key, Panel, Spot, Token

MAX_SUGGESTED = 3


class GoalLayout(ClaimLayout[Attempts, GoalState]):
    def spots(self, state: GoalState, legal: Legal) -> Iterator[Spot]:
        for spot in super().spots(state, legal):
            yield replace(spot, tag="+10") if spot.place == state.ten else spot

    def holdings(self, state: GoalState, seat: int) -> Holdings:
        goal = state.goal(seat)
        face = None if goal is None else numeral(goal)
        return Holdings(state.scores[seat], goal=face, row=slates.written(state.slates[seat]))

    def ask(self, state: GoalState, legal: Legal, question: Question | None) -> Panel:
        panel = super().ask(state, legal, question)
        if "plus_ten" in legal and "announce" in legal:
            return replace(panel, line=panel.line + Say.OR_TEN(), keys=self._tens(state))
        return panel

    def ask_in_turn(self, state: GoalState, legal: Legal) -> Panel:
        goal = state.goal(state.turn)
        if goal is None:
            line = Say.CHOOSE_NEW_GOAL() if state.slates[state.turn] else Say.CHOOSE_GOAL()
            return Panel(line=line, choices=self._goal_keys("goal", legal))
        row = self.so_far(state)
        if "pass" in legal:
            return Panel(line=Say.THIRD_OR_PASS(), row=row, keys=(PASS,))
        if "plus_ten" in legal:
            return Panel(line=Say.FLIP_OR_TEN(), row=row, keys=self._tens(state))
        if state.face_up:
            return Panel(line=Say.FLIP_ANOTHER(), row=row)
        panel = Panel(line=Say.YOUR_GOAL(n=goal) + Say.FLIP(), row=row)
        if "change_goal" not in legal:
            return panel
        choices = self._goal_keys("change_goal", legal)
        return replace(
            panel,
            keys=(Key(_("Change goal"), action="turn", style="quiet", icon="refresh-cw"),),
            back=Panel(line=Say.CHOOSE_NEW_GOAL(), choices=choices, keys=(TURN_BACK,)),
        )

    def so_far(self, state: GoalState) -> tuple[Token, ...]:
        goal, hand = state.goal(state.turn), self.rules.hand
        if goal is None:
            return ()
        cards = [*map(facts.card, state.numbers_counted)]
        cards += [facts.HIDDEN] * (hand.cards + state.third_offered - len(cards))
        aim = (facts.sign("→"), *slates.goal_row(numeral(goal)))
        if hand.subtracts:
            # No minus yet, as either card may turn out to be the larger.
            return (*facts.separate(cards), *aim)
        terms = [token for card in cards for token in (facts.sign("+"), card)]
        return (*terms[1:], *aim)

    def narrate(
        self, step: Step, before: GoalState, after: GoalState
    ) -> Iterator[Slide[GoalState]]:
        seat, verb, value = step.move
        if verb in ("goal", "change_goal") and value is not None:
            # A child who goes straight on to flip hears their goal in that prompt.
            if seat not in self.seating.here or after.turn != seat:
                panel = slates.goal_panel(step, self.seating, numeral(value))
                yield Slide(panel, after, MESSAGE_SECONDS, spotlight=(before.turn,))
        elif verb == "plus_ten" and seat not in self.seating.here:
            yield Slide(
                self.says(seat, Say.ADDS_TEN(who=self.seating[seat].name)), after, MESSAGE_SECONDS
            )
        elif point := event_in(step, "point"):
            yield from (
                slide
                for slide in super().narrate(step, before, after)
                if slide.panel.mood != "right"
            )
            assert before.claim is not None
            line = Say.GOAL_MADE() + self.seating.point_for(point.seat)
            question = before.claim.question
            # A wrong sum that stood still scores, but it is not shown again as if it were true.
            row = facts.true_row(question) if question.truth == point.value else ()
            panel = self.says(point.seat, line, row=row, mood="cheer")
            yield Slide(panel, after, POINT_SECONDS, felt=before, spotlight=(before.turn,))
        else:
            yield from super().narrate(step, before, after)

    def _goal_keys(self, verb: str, legal: Legal) -> tuple[Key, ...]:
        free = tuple(values(legal, verb))
        wanted = [goal for goal in dict.fromkeys(self._focus_goals()) if goal in free]
        return slates.goal_keys(verb, free, wanted[:MAX_SUGGESTED])

    def _focus_goals(self) -> Iterable[int]:
        """What the tutor's facts make, if this hand can bring them up."""
        hand = self.rules.hand
        for fact in self.focus:
            if found := re.fullmatch(r"(\d+)([+-])(\d+)", fact):
                a, b = int(found[1]), int(found[3])
                has_cards = a < 10 or hand.offers_ten(1)
                if (found[2] == "-") == hand.subtracts and hand.cards == 2 and has_cards:
                    yield hand.question((a, b)).truth

    def _tens(self, state: GoalState) -> tuple[Key, ...]:
        return tuple(
            Key(
                _("Add ten to %d") % number,
                "plus_ten",
                place,
                style="ten",
                shows=(facts.card(number), Token("plain", "+10")),
            )
            for place, number in state.face_up
        )
