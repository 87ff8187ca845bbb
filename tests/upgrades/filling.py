"""Fills an empty data folder with a little of everything, through the site's own services.

Run in a process of its own by `tests.upgrades.keep`. It prints the ways in, as JSON.
"""

import json
from datetime import timedelta
from random import Random
from unittest.mock import patch
from uuid import uuid4

import time_machine
from django.conf import settings
from django.test import Client
from django.utils import timezone

from analytics.selectors import insight_of
from analytics.services import analyse_now, dismiss, leave_out
from dashboards.merging.services import merge_children
from flipsum.backups.keeping import Occasion, keep_backup
from flipsum.clock.jumps import record_jump
from flipsum.models import Job, JobRun
from games import bots, engine, services
from games.corrections import corrections_due
from games.descriptions import DESCRIPTIONS
from games.lessons import pause_class
from games.live.presence import arrive
from games.live.screens import Screen
from games.models import Faces, Move
from games.services import Computer
from privacy.erasure import erase
from privacy.grants import record_all_grants
from privacy.retention import age_leavers
from school.archive import archive_person
from school.clicks import is_first_click
from school.models import School
from school.people import add_child, add_staff
from school.rosters.reading.files import File
from school.rosters.reading.roster import Choices
from school.rosters.services import import_now, plan_import, start_import
from school.schools import add_school
from school.sign_in.links import make_link
from school.sign_in.throttle import tries_of_username
from school.tokens import issue_token
from tutoring import second_looks
from tutoring.check_ups.reports import make_reports
from tutoring.check_ups.services import open_check_ups, set_windows
from tutoring.controls import pin_game
from tutoring.garden.services import choose_present, grow
from tutoring.lobby import services as lobby
from tutoring.models import Controls
from tutoring.rounds.selectors import turns_of
from tutoring.rounds.services import answer_round, start_round
from tutoring.sequences.plans import StepPlan
from tutoring.sequences.services import add_ready_sequences, assign, create_sequence
from tutoring.sittings import Sitting, note_done
from tutoring.starting import play, start_match
from tutoring.support.services import start_group

CLASS_LIST = """id,name,class,age
1,Ana,Oak,8
2,Chloé,Oak,8
3,Dev,Oak,7
4,Leaver,Oak,7
5,Erased,Oak,7
6,Kofi,Willow,5
7,Lena,Willow,5
"""
PASSWORD = "only-for-this-fixture"


class Playroom:
    """Simulated children at real tables, with a clock that moves as they play."""

    def __init__(self, clock):
        self.clock, self.rng = clock, Random(1)

    def move(self, match, move):
        self.clock.shift(timedelta(seconds=3))
        services.make_move(match=match, move=move, version=match.version, key=str(uuid4()))

    def play(self, match, moves=1000, until=lambda position: False):
        child, memories = bots.make_child(7, rng=self.rng, ability=1.0), {}
        for _ in range(moves):
            if match.is_over or until(match.position):
                break
            people = match.seats.filter(level=None, number__in=match.position.to_move)
            seat = people.first().number
            view = engine.view_of(match.position, seat)
            memory = memories.get(seat, bots.Memory())
            move, memories[seat] = child.choose(view, memory, rng=self.rng, suggested=())
            self.move(match, move)
        return match

    def answer(self, match, sums):
        for a, b, given in sums:
            self.clock.shift(timedelta(seconds=5))
            question = engine.Question(engine.Kind.SUM, (a, b))
            services.log_second_look(
                match=match, seat=1, question=question, given=given, key=str(uuid4())
            )

    def practise(self, child, answers=100, kind="practice"):
        """The first question is missed, so that it is taught."""
        round, _ = start_round(student=child, kind=kind)
        while not round.match.is_over and (turn := turns_of(round)[-1]).number <= answers:
            self.clock.shift(timedelta(seconds=5))
            given = turn.question.truth + (turn.number == 1)
            answer_round(round=round, number=turn.number, given=given, key=str(uuid4()), seconds=3)
        return round


def against_computer(person, game, **details):
    return start_match(game=game, options={}, players=[Computer(), person], **details)


def add_people():
    admin = add_school(name="Simulated School", time_zone="Europe/London", administrator="Admin")
    school = admin.school
    School.objects.update(is_simulated=True)
    files = [File("classes.csv", CLASS_LIST.encode())]
    import_now(
        plan=plan_import(files=files, choices=Choices(), school=school, by=None), school=school
    )
    start_import(files=files, choices=Choices(), by=admin)
    teacher = add_staff(school=school, name="Teacher", by=admin, classes=school.classes.all())
    for person in admin, teacher:
        person.set_password(PASSWORD)
        person.save()
    add_staff(school=school, name="Invited", by=admin)
    return school, {person.name: person for person in school.people.all()}


def put_records_right(room, school, people):
    """A second import, a teacher taken off a class, and a double who is merged."""
    files = [File("classes.csv", CLASS_LIST.replace("Lena,Willow,5", "Lena,Willow,6").encode())]
    import_now(
        plan=plan_import(files=files, choices=Choices(), school=school, by=None), school=school
    )
    willow = school.classes.get(name="Willow")
    willow.teachers.add(people["Invited"])
    willow.teachers.remove(people["Invited"])
    double = add_child(school_class=willow, name="Kofi B", age=5)
    services.stop_match(match=room.play(against_computer(double, "matching"), moves=6))
    merge_children(kept=people["Kofi"], other=double, name="Kofi", by=people["Admin"])


def set_supports_and_languages(people):
    Controls.objects.create(
        student=people["Chloé"],
        seen_cards=True,
        ten_frames=True,
        pace="slow",
        free_games=["adding", "matching"],
    )
    people["Lena"].language = people["Ana"].family_language = "es"
    people["Lena"].save(update_fields=["language"])
    people["Ana"].save(update_fields=["family_language"])


def follow_a_sequence(room, child):
    add_ready_sequences(school=child.school)
    plans = [
        StepPlan("bigger-one-place", matches=1),
        StepPlan("matching", None, 2, faces=Faces.DOTS),
    ]
    assign(sequence=create_sequence(school=child.school, name="Own", plans=plans), target=child)
    room.play(play(student=child))
    room.play(play(student=child), moves=2)


def get_two_facts_wrong(room, child, teacher):
    """So plainly that any later learner model should find them too. One is then dismissed."""
    match = room.play(against_computer(child, "adding"), moves=12)
    services.stop_match(match=match)
    analyse_now()
    look = second_looks.open_second_look(match.seats.get(player=child))
    second_looks.answer_second_look(look=look, given=9)
    known = [(a, b, a + b) for a in range(4) for b in range(5, 10)]
    room.answer(match, [*known, *[(7, 5, 11), (8, 6, 13)] * 6, *known])
    analyse_now()
    dismiss(student=child, subject="8+6", by=teacher)


def correct_a_mistake(room, child):
    match = against_computer(child, "adding")

    def view():
        return engine.view_of(match.position, 1)

    room.play(match, until=lambda position: "announce" in view().legal)
    room.move(match, engine.Move(1, "announce", view().question.truth + 1))
    (due,) = corrections_due(view(), [match.seated[1]])
    services.correct_mistake(match=match, correction=due, given=due.question.truth)
    services.stop_match(match=match)


def end_a_sitting(child):
    garden = grow(insight=insight_of(child))
    choose_present(student=child, number=0, picture=garden.offer[0], page=0)
    note_done(sitting=Sitting(child))


def share_a_table(room, children):
    """A hint, a protest that overtakes another answer, a silent child, and two who go away."""
    match = start_match(game="adding", options={}, players=children)

    def next_claim():
        room.play(match, until=lambda position: position.state.claim)
        return match.position.state.claim

    claim, version = next_claim(), match.version
    first, second = claim.waiting
    services.give_hint(match=match, seat=first, version=version)
    room.move(match, engine.Move(first, "protest", claim.value + 1))
    services.make_move(match=match, move=engine.Move(second, "accept"), version=version, key="late")
    next_claim()
    services.abstain_for_silent_seats(match=match, version=match.version)
    services.stand_in(match=match, seat=0)
    services.return_to_seat(match=match, seat=0)
    services.leave_match(match=match, seat=2)
    room.play(match, moves=6)
    services.stop_match(match=match)


def leave_a_lesson_under_way(school_class):
    host, guest = school_class.students.all()
    pin_game(target=school_class, game="matching", faces=Faces.LETTERS)
    preset = DESCRIPTIONS["matching"].presets[0]
    table = lobby.open_table(host=host, game="matching", preset=preset, level=1, is_shared=False)
    lobby.join(student=guest, table_id=table.pk)
    arrive(Screen(student=host.pk))
    pause_class(school_class=school_class)


def ways_in(people):
    child, browser = people["Dev"], Client()
    names = f"/c/{child.classes.get().code}/"
    browser.post(f"{names}{child.pk}/", {"pictures": child.picture_password.split()})
    return {
        "passwords": {people[name].username: PASSWORD for name in ("Admin", "Teacher")},
        "tokens": {
            people[name].username: issue_token(user=people[name]) for name in ("Admin", "Chloé")
        },
        "password_link": make_link(person=people["Invited"], by=people["Admin"]),
        "child": {
            "name": child.name,
            "page": f"{names}{child.pk}/",
            "pictures": child.picture_password.split(),
            "card": child.card_secret,
            "cookies": {name: cookie.value for name, cookie in browser.cookies.items()},
        },
    }


def check_and_support(room, child):
    open_check_ups(students=[child])
    room.practise(child, kind="check-up")
    open_check_ups(students=[child])
    set_windows(school=child.school, months=[2, 6, 10])
    start_group(school_class=child.classes.get(), students=[child], target="doubles", adult="Mo")
    room.practise(child, kind="weekly-check")
    make_reports()


def fill(clock):
    room = Playroom(clock)
    school, people = add_people()
    ana, teacher = people["Ana"], people["Teacher"]
    put_records_right(room, school, people)
    set_supports_and_languages(people)
    get_two_facts_wrong(room, ana, teacher)
    follow_a_sequence(room, people["Dev"])
    assign(sequence=school.sequences.get(ready_key="age-5"), target=school)
    pin_game(target=ana, game="adding", options={"low": 10, "high": 18})
    correct_a_mistake(room, people["Dev"])
    rounds = [room.practise(people["Dev"]), room.practise(people["Chloé"], answers=1)]
    room.practise(people["Erased"], answers=2)
    share_a_table(room, [people["Dev"], people["Erased"], people["Leaver"]])
    leave_out(match=room.play(against_computer(people["Dev"], "adding"), moves=6), by=teacher)
    room.play(against_computer(teacher, "matching"), moves=2)
    archive_person(person=people["Leaver"], by=teacher)
    unfinished = [
        room.play(against_computer(people["Chloé"], game), moves=4) for game in engine.CATALOGUE
    ]
    analyse_now()
    end_a_sitting(people["Dev"])
    check_and_support(room, people["Dev"])
    leave_a_lesson_under_way(school.classes.get(name="Willow"))
    tries_of_username("nobody").count()
    is_first_click("a click")
    secrets = ways_in(people)
    JobRun.note(Job.BACKUP)
    record_jump(before=timezone.now() - timedelta(hours=1), after=timezone.now())
    age_leavers()
    record_all_grants()
    # Before the erasure, so that restoring it has someone to erase again.
    backup = keep_backup(Occasion.NIGHTLY)
    erased = people["Erased"].username
    erase(person=people["Erased"], by=people["Admin"])
    analyse_now()

    childrens = school.matches.filter(is_try_out=False, round=None).order_by("started_at")
    assert set(Move.objects.values_list("kind", flat=True)) == set(Move.Kind)
    return {
        **secrets,
        "made_at": timezone.now().timestamp(),
        "backup": str(backup.relative_to(settings.DATA_DIR)),
        "administrator": people["Admin"].username,
        "erased": erased,
        "matches": [str(match.pk) for match in childrens],
        "rounds": [str(round.pk) for round in rounds],
        "students": [child.username for child in school.people.filter(classes__isnull=False)],
        "player": people["Chloé"].username,
        "unfinished": [str(match.pk) for match in unfinished if not match.is_over],
        "weak_fact": {"student": ana.username, "open": "7+5", "dismissed": "8+6"},
    }


def main():
    chance = Random(1)
    with (
        time_machine.travel(timezone.now()) as clock,
        patch("games.services.SystemRandom", lambda: chance),
        patch("tutoring.rounds.services.SystemRandom", lambda: chance),
    ):
        print(json.dumps(fill(clock)))
