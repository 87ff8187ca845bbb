"""A class with a school year behind it.

Simulated children play one fortnight by the real rules. Its rows are copied back through the
year, as playing them all would take minutes, and the learner model then folds every answer.
"""

from dataclasses import replace
from datetime import timedelta
from random import Random

from django.db import connection, models, transaction
from django.utils import timezone

from analytics.model.skills import SUMS
from analytics.models import Answer, CardPlay, Cursor
from analytics.selectors import insight_of
from analytics.services import analyse_now, refold
from dashboards.demo.history import play_match
from games import bots
from games.models import Match, Move, Seat
from school.models import Role, School, SchoolClass
from tutoring.controls import Settings
from tutoring.models import Recommendation
from tutoring.next_game import next_game
from tutoring.recommender import best_options

# One match on each school day of the fortnight, as days before today.
DAYS = (14, 13, 12, 11, 10, 7, 6, 5, 4, 1)


def make_class(children: int, weeks: int) -> SchoolClass:
    rng = Random(1)
    school = School.objects.create(name="Benchmark (simulated)", is_simulated=True)
    school_class = school.classes.create(name="Oak")
    teacher = school.people.create(username="teacher", name="Teacher", role=Role.TEACHER)
    teacher.classes_taught.set([school_class, school.classes.create(name="Empty")])
    for number in range(children):
        name, age = f"child{number}", 7 + number % 2
        student = school.people.create(
            username=name, name=name, role=Role.STUDENT, recorded_age=age
        )
        school_class.students.add(student)
        child = bots.make_child(age, rng=rng, weak_facts=rng.sample(SUMS, 3))
        insight = insight_of(student)
        upcoming = next_game(insight, Settings())
        games = [game.key for game in Settings().games_to_choose(age) if game.min_age >= 6]
        for days_ago, game in zip(DAYS, rng.sample(games, len(DAYS)), strict=True):
            at = timezone.now() - timedelta(days=days_ago)
            chosen = replace(upcoming, game=game, options=best_options(insight.learner, game))
            play_match(insight, child, chosen, at, rng)
        advice = upcoming.recommendation
        for _ in DAYS:
            advice.pk = None
            advice.save()
    analyse_now()
    with transaction.atomic():
        for model in (Match, Seat, Move, Cursor, Answer, CardPlay, Recommendation):
            _copy_back(model, fortnights=weeks // 2 - 1)
    refold(student_ids=list(school_class.students.values_list("pk", flat=True)))
    return school_class


def _copy_back(model: type[models.Model], fortnights: int) -> None:
    def shifted(field: "models.Field[object, object]") -> str:
        column, earlier = f'"{field.column}"', "printf('-%d days', 14 * copy)"
        if field.column == "match_id" or isinstance(field, models.UUIDField):
            return f"substr({column}, 5) || printf('%04x', copy)"
        if isinstance(field, models.DateTimeField):
            return f"datetime({column}, {earlier})"
        return f"date({column}, {earlier})" if isinstance(field, models.DateField) else column

    table = model._meta.db_table
    fields = [f for f in model._meta.concrete_fields if not isinstance(f, models.BigAutoField)]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE copies(copy) AS (SELECT {fortnights} UNION ALL "
            "SELECT copy - 1 FROM copies WHERE copy > 1) "
            f"INSERT INTO {table} ({columns}) SELECT {', '.join(map(shifted, fields))} "
            f"FROM copies CROSS JOIN {table} WHERE copy > 0"
        )
