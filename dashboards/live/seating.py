"""Starting a game for the whole class."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from analytics.grouping import partners, strength
from analytics.selectors import Insight, insights_of
from games.descriptions import Preset
from games.engine import CATALOGUE, SetupError
from games.lessons import call_to_table, open_matches
from games.models import Faces, Match
from games.services import Computer, leave_other_matches, stop_match
from school.models import SchoolClass, User
from tutoring.next_game import next_game_for
from tutoring.recommendations import recommendations_of
from tutoring.recommender import best_options
from tutoring.starting import start_match


@dataclass(frozen=True)
class Choice:
    """What the teacher chose. Whatever is None is fitted to each table."""

    game: str | None = None
    preset: Preset | None = None
    minutes: int | None = None


def suggested_tables(students: Sequence[User]) -> list[list[User]]:
    return partners(insights_of(students).values()) if students else []


def start_tables(*, tables: Sequence[Sequence[User]], choice: Choice) -> list[Match]:
    """Seat each group, in place of whatever its children were playing, and call their screens.

    A child alone gets the computer, as does one who is left over by a game for two.
    """
    insights = insights_of(student for table in tables for student in table)
    levels = {pk: advice.level for pk, advice in recommendations_of(insights.values()).items()}
    ends_at = timezone.now() + timedelta(minutes=choice.minutes) if choice.minutes else None
    matches = []
    for table in tables:
        game, options, faces = _game_for([insights[student.pk] for student in table], choice)
        for children in _split(table, _most_players(game, options)):
            computers = [Computer(levels[children[0].pk])] if len(children) == 1 else []
            # One table at a time, so that other classes' moves are not kept waiting.
            with transaction.atomic():
                match = start_match(
                    game=game,
                    options=options,
                    faces=faces,
                    players=[*computers, *children],
                    ends_at=ends_at,
                )
                call_to_table(match=match, students=children)
            matches.append(match)
    leave_other_matches(students=[insight.student for insight in insights.values()], keep=matches)
    return matches


def stop_tables(*, school_class: SchoolClass) -> None:
    for match in open_matches(school_class):
        stop_match(match=match)


def _game_for(table: Sequence[Insight], choice: Choice) -> tuple[str, Mapping[str, Any], str]:
    """A table plays at the level of its least sure child, so that everyone can take part."""
    if choice.game and choice.preset:
        return choice.game, choice.preset.options, choice.preset.faces
    by_strength = sorted(table, key=strength)
    if choice.game:
        return choice.game, best_options(by_strength[0].learner, choice.game), Faces.NUMERALS
    upcoming = [next_game_for(insight.student) for insight in by_strength]
    gentlest = min(upcoming, key=lambda each: CATALOGUE[each.game].min_age)
    return gentlest.game, gentlest.options, gentlest.faces


def _most_players(key: str, options: Mapping[str, Any]) -> int:
    """A pinned game may have too few goals to go round a bigger table."""
    game = CATALOGUE[key]
    for players in reversed(game.players[1:]):
        with suppress(SetupError):
            game.configure(options, players)
            return players
    return game.players[0]


def _split(table: Sequence[User], most: int) -> Iterator[Sequence[User]]:
    return (table[start : start + most] for start in range(0, len(table), most))
