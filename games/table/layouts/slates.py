"""Choosing goals, and the slate on which they are written."""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from games.engine import Step
from games.engine.slates import Mark, Slate
from games.table.phrases import Say
from games.table.scenes import Face, Key, Panel, Token
from games.table.seating import Seating

NOTES: dict[Mark, StrOrPromise] = {
    Mark.OPEN: "",
    Mark.MADE: gettext_lazy("made"),
    Mark.CHANGED: gettext_lazy("changed"),
    Mark.OVERTURNED: gettext_lazy("overturned"),
}


def written(slate: Slate) -> tuple[Token, ...]:
    return tuple(Token(f"goal {mark}", str(number), note=NOTES[mark]) for number, mark in slate)


def goal_keys(verb: str, goals: Iterable[int], suggested: Collection[int] = ()) -> tuple[Key, ...]:
    return tuple(
        Key(
            (_("Goal %d, suggested") if goal in suggested else _("Goal %d")) % goal,
            verb,
            goal,
            style="suggested" if goal in suggested else "",
            shows=(Token("plain", str(goal)),),
        )
        for goal in goals
    )


def goal_row(goal: Face) -> tuple[Token, ...]:
    return (Token("target", faces=(goal,)),)


def goal_panel(step: Step, seating: Seating, goal: Face) -> Panel:
    player, number = seating[step.move.seat], step.move.value or 0
    if seating.is_you(player.seat):
        return Panel(line=Say.YOUR_GOAL(n=number), speaker=player, row=goal_row(goal))
    return Panel(line=Say.THEIR_GOAL(who=player.name, n=number), speaker=player, row=goal_row(goal))
