"""Steps and standings, put into translated words."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.wording import skill_name
from games.engine import CATALOGUE
from games.models import Faces
from tutoring.models import Step
from tutoring.recommender.demands import SEAT
from tutoring.sequences.selectors import Standing
from tutoring.wording import options_text

OPPONENT = 1 - SEAT


def settings_text(game: str, options: Mapping[str, Any] | None, faces: str = Faces.NUMERALS) -> str:
    """All that sets one way of playing apart, such as "goals 0–10, first to 3 points, dots"."""
    if options is None:
        parts = [_("as recommended")]
    else:
        parts = [options_text(game, options), *_other_options(game, options)]
    if faces != Faces.NUMERALS:
        parts.append(str(Faces(faces).label).lower())
    return ", ".join(filter(None, parts))


def goal_text(step: Step) -> str:
    """What completes the step."""
    matches = ngettext("%(count)d match", "%(count)d matches", step.matches) % {
        "count": step.matches
    }
    if not step.skill:
        return matches
    parts = {"skill": skill_name(step.skill), "matches": matches}
    return _("until secure in %(skill)s (%(matches)s at most)") % parts


def standing_text(standing: Standing) -> str:
    """Such as "Step 2 of 5 in Autumn term"."""
    parts = {"sequence": standing.sequence.title, "steps": len(standing.steps)}
    if standing.current:
        return _("Step %(number)d of %(steps)d in %(sequence)s") % {
            "number": standing.current.number,
            **parts,
        }
    if standing.is_finished:
        return _("Finished %(sequence)s") % parts
    return _("No step to play in %(sequence)s") % parts


def _other_options(game: str, options: Mapping[str, Any]) -> list[str]:
    usual, rules = CATALOGUE[game].rules, CATALOGUE[game].configure(options)
    value = {name: getattr(rules, name) for name in rules.offered()}
    changed = {name for name in value if value[name] != getattr(usual, name)}
    unequal = {name for name, pair in value.items() if type(pair) is tuple and pair[0] != pair[1]}
    parts = []
    if "courses" in unequal:
        first, last = value["courses"][OPPONENT]
        parts.append(_("opponent from %(first)d to %(last)d") % {"first": first, "last": last})
    if "directions" in unequal:
        parts.append(_("opponent the other way"))
    if "markers" in unequal:
        parts.append(_("%(count)d for the opponent") % {"count": value["markers"][OPPONENT]})
    if "points" in changed:
        count = value["points"]
        parts.append(
            ngettext("first to %(points)d point", "first to %(points)d points", count) % value
            if count
            else _("until the goals run out")
        )
    if "rounds" in changed:
        parts.append(ngettext("%(rounds)d round", "%(rounds)d rounds", value["rounds"]) % value)
    flags = {"elevens": _("with eleven"), "remove_cards": _("cards leave the table")}
    return parts + [text for name, text in flags.items() if name in changed]
