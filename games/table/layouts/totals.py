"""The running totals."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from games.engine import Step
from games.engine.rules import Legal
from games.engine.totals import SharedTotal, TotalRace, TotalState
from games.table import facts
from games.table.faces import numeral
from games.table.layouts.base import MESSAGE_SECONDS, PASS, POINT_SECONDS, Slide, event_in, values
from games.table.layouts.claims import ClaimLayout
from games.table.layouts.slates import goal_row
from games.table.phrases import Say
from games.table.scenes import Holdings, Key, Panel, Spot, Strip, Token

ADD = Key(gettext_lazy("Add it on"), "add", style="yes", icon="plus")
# As many of the latest totals as the widest strip has room for.
LISTED = 12


class TotalLayout(ClaimLayout[SharedTotal, TotalState]):
    # The largest total that can be claimed is 88 + 18.
    digits = 3

    def spots(self, state: TotalState, legal: Legal) -> Iterator[Spot]:
        if not state.hands:
            yield from super().spots(state, legal)
            return
        for seat, hand in enumerate(state.hands):
            owner = self.seating[seat]
            for number in range(10):
                label, face = f"{owner.name.text}: {number}", self.deck.face(number)
                spot = Spot(10 * seat + number, label, face, style=f"held seat-{seat}", owner=owner)
                if seat == state.turn and number in values(legal, "push"):
                    spot = replace(spot, label=_("Push %d") % number, verb="push", value=number)
                yield replace(spot, is_empty=number not in hand)

    def holdings(self, state: TotalState, seat: int) -> Holdings:
        totals = [entry.total for entry in state.written if entry.seat == seat][-LISTED:]
        row = tuple(Token("goal", str(total)) for total in totals)
        is_race = isinstance(self.rules, TotalRace)
        return Holdings(state.scores[seat] if is_race else None, score_icon="flag", row=row)

    def strip(self, state: TotalState) -> Strip:
        row = tuple(
            Token("entry", str(total), owner=self.seating[seat])
            for seat, total in state.written[-LISTED:]
        )
        return Strip(_("Totals"), row, self.rules.target)

    def ask_in_turn(self, state: TotalState, legal: Legal) -> Panel:
        row = self.so_far(state)
        if "add" in legal:
            return Panel(line=Say.ASK_ADD(), row=row, keys=(ADD, PASS))
        line = Say.PUSH() if "push" in legal else self.to_flip(state)
        if not state.face_up and not any(entry.seat == state.turn for entry in state.written):
            line = Say.TARGET(n=self.rules.target) + line
        return Panel(line=line, row=row)

    def so_far(self, state: TotalState) -> tuple[Token, ...]:
        total = Token("answer", str(self.rules.total(state, state.turn)))
        amount = facts.card(sum(state.numbers_up)) if state.deciding else facts.HIDDEN
        target = goal_row(numeral(self.rules.target))
        return (total, facts.sign("+"), amount, *target)

    def narrate(
        self, step: Step, before: TotalState, after: TotalState
    ) -> Iterator[Slide[TotalState]]:
        seat, verb, value = step.move
        written = event_in(step, "total")
        if verb == "push" and value is not None and seat not in self.seating.here:
            line = Say.PUSHES(who=self.seating[seat].name, n=value)
            panel = self.says(seat, line, row=(facts.card(value),))
            yield Slide(panel, before, MESSAGE_SECONDS, felt=after)
        elif verb == "add" and step.response and step.is_mistake:
            yield self.correct(step.response.question, before)
        else:
            told = super().narrate(step, before, after)
            yield from (slide for slide in told if not (written and slide.panel.mood == "right"))
        if written and written.value is not None:
            yield self._written(written.value, before, after)

    def _written(self, total: int, before: TotalState, after: TotalState) -> Slide[TotalState]:
        line, target = Say.TOTAL(n=total), self.rules.target
        if total >= target:
            line += Say.ON_TARGET() if total == target else Say.PAST_TARGET(n=target)
        claim = before.claim
        row = facts.true_row(claim.question) if claim else (Token("answer true", str(total)),)
        panel = self.says(before.turn, line, row=row, mood="cheer" if total == target else "right")
        felt = after if after.hands else before
        return Slide(
            panel,
            after,
            POINT_SECONDS if after.over else MESSAGE_SECONDS,
            felt,
            spotlight=(before.turn,),
        )
