"""The teacher's controls as they apply to a child: their own first, then their classes'."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet
from django.http import Http404
from django.utils import timezone

from common.prepared import prepared
from games.descriptions import DESCRIPTIONS, Description
from games.engine import CATALOGUE, Game, find_game
from games.models import Faces, Pace
from school.models import SchoolClass, User
from tutoring.models import Controls, SupportGroup
from tutoring.practice_skills import expand
from tutoring.recommender.ladder import YOUNGEST
from tutoring.support.selectors import groups_of
from tutoring.support.targets import skills_of


@dataclass(frozen=True)
class Pin:
    game: str
    # None leaves them to the recommender.
    options: Mapping[str, Any] | None
    faces: str
    is_for_class: bool
    at: datetime = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each default is what applies when no teacher has said otherwise."""

    pin: Pin | None = None
    free_choice: bool = True
    # If there are any, free choice is of these games alone, whatever their ages.
    free_games: Sequence[str] = ()
    above_age: bool = False
    referee: bool = True
    sound: bool = True
    hints: bool = True
    second_looks: bool = True
    longer_waits: bool = False
    seen_cards: bool = False
    ten_frames: bool = False
    pace: str = Pace.BY_EXPERIENCE
    words: Sequence[str] = ()
    practice: bool = True
    # The facts and named skills that practice keeps to. With none, the coach chooses.
    practice_skills: Sequence[str] = ()
    # A sitting's length.
    minutes: int = 10
    # A support group's target takes the place of `practice_skills`, and chooses the games.
    group: SupportGroup | None = None

    def may_choose(self, game: Game, age: int) -> bool:
        if self.free_games:
            return self.free_choice and game.key in self.free_games
        return self.free_choice and (self.above_age or game.min_age <= max(age, YOUNGEST))

    def games_to_choose(self, age: int) -> list[Game]:
        """Those for the child's own age first, then younger children's, then older."""
        age = max(age, YOUNGEST)
        games = [game for game in CATALOGUE.values() if self.may_choose(game, age)]
        return sorted(games, key=lambda game: (game.min_age > age, abs(age - game.min_age)))


INHERITED = [field.name for field in fields(Settings) if field.name not in ("pin", "group")]


def settings_of(students: Iterable[User]) -> dict[int, Settings]:
    """By the child's primary key, in three queries. Of two classes, the one changed last wins."""
    layers: dict[int, list[Controls]] = {student.pk: [] for student in students}
    for controls in (*_of_classes(list(layers)), *_own(list(layers))):
        layers[controls.child].append(controls)
    settings = {pk: combine(stack) for pk, stack in layers.items()}
    for pk, group in groups_of(list(layers)).items():
        settings[pk] = replace(settings[pk], group=group, practice_skills=skills_of(group.target))
    return settings


@prepared
def _of_classes(students: Collection[int]) -> QuerySet[Any]:
    controls = Controls.objects.filter(school_class__students__in=students)
    return controls.annotate(child=F("school_class__students")).order_by("changed_at")


@prepared
def _own(students: Collection[int]) -> QuerySet[Any]:
    return Controls.objects.filter(student__in=students).annotate(child=F("student"))


def settings_for(student: User) -> Settings:
    return settings_of([student])[student.pk]


def combine(layers: Iterable[Controls]) -> Settings:
    """Later layers win."""
    values: dict[str, Any] = {}
    for layer in layers:
        values |= {name: value for name in INHERITED if (value := getattr(layer, name)) is not None}
        if layer.pinned_game:
            is_for_class = layer.student_id is None
            values["pin"] = Pin(
                layer.pinned_game,
                layer.pinned_options,
                layer.pinned_faces,
                is_for_class,
                layer.pinned_at or layer.changed_at,
            )
    return Settings(**values)


def controls_for(target: SchoolClass | User) -> Controls:
    """The stored row for a class or a child, or a new one that is not yet saved."""
    owner = {"student" if isinstance(target, User) else "school_class": target}
    return Controls.objects.filter(**owner).first() or Controls(**owner)


def pin_game(
    *,
    target: SchoolClass | User,
    game: str,
    options: Mapping[str, Any] | None = None,
    faces: str = Faces.NUMERALS,
) -> None:
    """Make this what Play starts, until it is unpinned. Raises SetupError."""
    find_game(game).configure(options or {})
    controls = controls_for(target)
    controls.pinned_game, controls.pinned_options, controls.pinned_faces = game, options, faces
    controls.pinned_at = timezone.now()
    controls.save()


def unpin(*, target: SchoolClass | User) -> None:
    controls = controls_for(target)
    controls.pinned_game, controls.pinned_options = "", None
    controls.save()


def set_practice_skills(*, target: SchoolClass | User, skills: Iterable[str]) -> None:
    """Keep practice to these facts, families and named skills. With none, it is inherited again.

    Raises ValueError for one that practice cannot ask.
    """
    controls = controls_for(target)
    controls.practice_skills = expand(skills) or None
    controls.save()


def access_game(student: User, settings: Settings, key: str) -> Description:
    """A game that the child may pick for themself. Any other is a 404."""
    description = DESCRIPTIONS.get(key)
    if description is None or not settings.may_choose(description.game, student.age):
        raise Http404
    return description
