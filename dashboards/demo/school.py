"""The demo school's people, classes and passwords."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction

from dashboards.demo.checks import add_checks
from dashboards.demo.history import play_lessons
from dashboards.demo.pupils import CLASSES
from school.animals import Animal
from school.models import Role, School, SchoolClass, User
from tutoring.models import Controls
from tutoring.sequences.services import add_ready_sequences, assign

# Chosen so that all that is planted shows in seven lessons. With most, Chloé has nothing mended.
PLAY_SEED, CHECKS_SEED = 1981, 1977
WORDS = ("apple", "cloud", "daisy", "lemon", "maple", "otter", "pearl", "robin", "tiger", "whale")


class DemoError(Exception):
    """The demo cannot be added. The message says why."""


class SignIn(NamedTuple):
    username: str
    password: str
    note: str


def ensure_demo_school() -> list[SignIn]:
    """Add the school, once, and return its sign-ins."""
    # Only the demo's passwords are kept readable, so that each start can print them.
    path = settings.DATA_DIR / "demo-sign-ins.json"
    if School.objects.filter(is_simulated=True).exists():
        return [SignIn(*row) for row in json.loads(path.read_text())] if path.exists() else []

    sign_ins = [
        SignIn("admin", _password(), "(administrator)"),
        SignIn("teacher", _password(), "(teacher)"),
        SignIn("newcomer", _password(), "(seven years old, has never played)"),
        SignIn("pupil01", _password(), "(the other pupils have this password too)"),
    ]
    usernames, passwords, _ = zip(*sign_ins, strict=True)
    with ThreadPoolExecutor() as threads:
        hashes = dict(zip(usernames, threads.map(make_password, passwords), strict=True))
    with transaction.atomic():
        _add_school(hashes)
        path.touch(mode=0o600)
        path.write_text(json.dumps(sign_ins))
    return sign_ins


def _password() -> str:
    return f"{secrets.choice(WORDS)}-{secrets.choice(WORDS)}-{secrets.randbelow(900_000) + 100_000}"


def _add_school(hashes: dict[str, str]) -> None:
    school = School.objects.create(name="Demo School (simulated)", is_simulated=True)

    def add(username: str, name: str, role: Role, age: int | None = None) -> User:
        if User.objects.filter(username__iexact=username).exists():
            raise DemoError(
                f"The demo needs the username {username!r}, which is taken. "
                "Set FLIPSUM_DATA_DIR to an empty folder to try it."
            )
        return User.objects.create(
            school=school,
            username=username,
            name=name,
            role=role,
            recorded_age=age,
            animal=Animal.values[school.people.count() % len(Animal)],
            password=hashes.get(username, hashes["pupil01"]),
        )

    newcomer = add("newcomer", "Newcomer", Role.STUDENT, 7)
    add("admin", "Demo administrator", Role.ADMINISTRATOR)
    teacher = add("teacher", "Demo teacher", Role.TEACHER)
    numbers = count(1)
    simulated = {}
    for name, grade, pupils in CLASSES:
        school_class = SchoolClass.objects.create(school=school, name=name, grade=grade)
        school_class.teachers.add(teacher)
        for pupil in pupils:
            student = add(f"pupil{next(numbers):02}", pupil.name, Role.STUDENT, pupil.age)
            school_class.students.add(student)
            if pupil.has_played:
                simulated[student] = pupil
    newcomer.classes.add(school.classes.get(name=CLASSES[0].name))
    Controls.objects.create(student=newcomer, above_age=True)
    youngest = school.classes.get(name=CLASSES[1].name)
    _assign_sequences(youngest)
    play_lessons(simulated, Random(PLAY_SEED))
    add_checks(simulated, youngest, Random(CHECKS_SEED))


def _assign_sequences(youngest: SchoolClass) -> None:
    """The class has the sequence for age four, and each five-year-old has their own."""
    add_ready_sequences(school=youngest.school)
    ready = youngest.school.sequences
    assign(sequence=ready.get(ready_key="age-4"), target=youngest)
    for student in youngest.students.filter(recorded_age=5):
        assign(sequence=ready.get(ready_key="age-5"), target=student)
