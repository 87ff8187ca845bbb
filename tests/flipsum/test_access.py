"""Every route, asked for by every kind of person. A new route fails here until it has a rule."""

from copy import deepcopy
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.db import transaction
from django.urls import get_resolver, reverse

from analytics.services import analyse_now
from games.services import stop_match
from school.archive import archive_class, archive_person
from school.models import ApiToken, Role, RosterImport, SchoolClass
from school.sign_in.links import make_link
from school.tokens import issue_token
from tests.analytics.playing import KNOWN, MISSES, answer
from tutoring.models import OpenTable
from tutoring.rounds.services import start_round
from tutoring.sequences.plans import StepPlan
from tutoring.sequences.services import assign, create_sequence
from tutoring.support.services import start_group

NAME = "Xanthippe"

# The child is in the teacher's class. "Foreign" people are of another school.
CHILD, CLASSMATE, TEACHER, ADMIN = {"child"}, {"classmate"}, {"teacher"}, {"admin"}
CHILDREN = CHILD | CLASSMATE | {"other child", "foreign child"}
ADMINS = ADMIN | {"foreign admin"}
THEIR_STAFF = TEACHER | ADMIN
SCHOOLS_STAFF = THEIR_STAFF | {"other teacher"}
STAFF = SCHOOLS_STAFF | ADMINS | {"foreign teacher"}
SIGNED_IN = CHILDREN | STAFF
ANYONE = SIGNED_IN | {"stranger"}

# Who may use these routes, and what in the world below fills their `pk`, if they have one.
RULES = [
    (ANYONE, None, "health old-browser api:schema api:docs"),
    (ANYONE, None, "school:sign-in school:sign-out school:code school:card"),
    # Whoever has the secret in the address.
    (ANYONE, "child", "school:names school:pictures school:welcome"),
    (set(), None, "school:set-up"),
    (SIGNED_IN, None, "start school:still-here api:matches"),
    # A child's own pages.
    (CHILDREN, None, "tutoring:home tutoring:play tutoring:choose tutoring:carry-on"),
    (CHILDREN, None, "tutoring:garden tutoring:garden-choose tutoring:garden-move tutoring:done"),
    (CHILDREN, None, "lobby:waiting lobby:open lobby:share lobby:tables lobby:gone lobby:guest"),
    (CHILDREN, None, "lobby:computers lobby:start lobby:leave lobby:join live:check-in/"),
    (CHILD, None, "games:table games:scenes games:move games:hint games:leave"),
    (CHILD, None, "tutoring:after-scenes tutoring:after-answer"),
    (CHILD, None, "games:return games:friends games:friend api:corrections"),
    (CHILD, None, "tutoring:after-match tutoring:second-look api:moves api:hints api:second-look"),
    (CHILD | THEIR_STAFF, None, "api:match api:record api:insights live:check-in"),
    (CHILDREN, None, "api:rounds"),
    (CHILD, "round", "tutoring:round tutoring:round-* api:round-answers"),
    (CHILD | THEIR_STAFF, "round", "api:round"),
    # About a class or a child.
    (STAFF, None, "dashboards:classes dashboards:cards api:classes api:findings"),
    (STAFF, None, "dashboards:games dashboards:show-game dashboards:lesson-card"),
    (THEIR_STAFF, "class", "api:class api:class-insights dashboards:class dashboards:class-*"),
    (THEIR_STAFF, "class", "dashboards:live dashboards:live-*"),
    (THEIR_STAFF, None, "dashboards:student dashboards:student-* dashboards:finding"),
    (THEIR_STAFF, None, "dashboards:pin dashboards:unpin dashboards:dismiss dashboards:dossier"),
    (THEIR_STAFF, None, "dashboards:practise"),
    (THEIR_STAFF, None, "dashboards:undo-dismissal dashboards:match dashboards:leave-out"),
    (THEIR_STAFF, None, "dashboards:put-back"),
    (THEIR_STAFF, None, "api:check-ups"),
    (THEIR_STAFF, "group", "dashboards:group dashboards:group-*"),
    (THEIR_STAFF, None, "dashboards:merge-choose dashboards:merge"),
    (ADMIN, None, "dashboards:erase"),
    # Sequences.
    (STAFF, None, "dashboards:sequences dashboards:assignments dashboards:assign"),
    (STAFF, None, "dashboards:game-fields api:sequences api:assignments"),
    (ADMINS, None, "dashboards:new-sequence dashboards:step-fields"),
    (
        SCHOOLS_STAFF,
        "sequence",
        "dashboards:sequence dashboards:progress api:sequence api:progress",
    ),
    (THEIR_STAFF, "sequence", "dashboards:class-progress"),
    (ADMIN, "sequence", "dashboards:rename-sequence dashboards:copy-sequence dashboards:add-step"),
    (ADMIN, "sequence", "dashboards:archive-sequence dashboards:move-sequence"),
    (ADMIN, "sequence", "api:copy-sequence api:steps"),
    (SCHOOLS_STAFF, "step", "dashboards:try-step"),
    (ADMIN, "step", "dashboards:step dashboards:move-step dashboards:remove-step api:step"),
    (THEIR_STAFF, "assignment", "dashboards:assignment dashboards:unassign api:assignment"),
    # The school.
    (ADMINS, None, "status dashboards:retention dashboards:school-* api:growth"),
    (ADMINS, None, "school:checklist school:details school:staff school:invite"),
    (ADMINS, None, "school:year-end school:audit-log"),
    (STAFF, None, "school:classes school:new-class school:archive school:import"),
    (STAFF, None, "school:account school:own-language school:new-token"),
    (THEIR_STAFF, "token", "school:revoke-token"),
    (THEIR_STAFF, "import record", "school:undo-import"),
    (TEACHER, "import", "school:import-*"),
    (THEIR_STAFF, "class", "school:class school:edit-class school:change-code school:cards"),
    (THEIR_STAFF, "class", "school:archive-class"),
    (THEIR_STAFF, "archived class", "school:restore-class"),
    (THEIR_STAFF, None, "school:child school:reset-pictures school:child-card school:replace-card"),
    (THEIR_STAFF, None, "school:unlock-child school:archive-child"),
    (THEIR_STAFF, "leaver", "school:restore-child"),
    (ADMIN, "teacher", "school:edit-staff school:password-link school:unlock-staff"),
    (ADMIN, "teacher", "school:archive-staff school:restore-staff"),
]
STATED = {name: (allowed, pk) for allowed, pk, names in RULES for name in names.split()}
# These show a name to whoever has the class code.
SHOW_NAMES = {"school:names", "school:pictures"}


def routes(patterns=None, space="", parameters=()):
    for pattern in patterns or get_resolver().url_patterns:
        own = (*parameters, *pattern.pattern.regex.groupindex)
        if hasattr(pattern, "url_patterns"):
            inner = f"{space}{pattern.namespace}:" if pattern.namespace else space
            yield from routes(pattern.url_patterns, inner, own)
        else:
            yield f"{space}{pattern.name}", own


def rule_key(name, parameters):
    """A name that ends in / is its route with no parameters, and one in * stands for a family."""
    families = [key for key in STATED if key.endswith("*") and name.startswith(key[:-1])]
    keys = [*([] if parameters else [f"{name}/"]), name, *families]
    return next((key for key in keys if key in STATED), None)


def test_every_route_has_a_rule_and_every_rule_a_route():
    keys = {(name, rule_key(name, parameters)) for name, parameters in routes()}

    assert [name for name, key in keys if key is None] == []
    assert STATED.keys() == {key for _, key in keys}


@pytest.fixture
def world(
    school, school_class, make_child, make_person, teacher, administrator, other_administrator
):
    elsewhere = other_administrator.school
    child = make_child(name=NAME)
    people = {
        "stranger": None,
        "child": child,
        "classmate": make_child(),
        "other child": make_child(classes=[]),
        "foreign child": make_child(classes=[], school=elsewhere),
        "teacher": teacher,
        "other teacher": make_person(Role.TEACHER),
        "foreign teacher": make_person(Role.TEACHER, school=elsewhere),
        "admin": administrator,
        "foreign admin": other_administrator,
    }
    sequence = create_sequence(school=school, name="Spring", plans=[StepPlan("adding", None, 2)])
    match = answer(child, *KNOWN, *MISSES)
    stop_match(match=match)
    match.seats.get(player=child).second_looks.create(number=1, fact="7+5")
    analyse_now()
    old_class = SchoolClass.objects.create(school=school, name="Elm")
    old_class.teachers.add(teacher)
    leaver = make_child(name=NAME)
    archive_person(person=leaver, by=None)
    archive_class(school_class=old_class, by=None)
    issue_token(user=teacher)
    table = OpenTable.objects.create(
        host=child, game="adding", options={}, level=1, is_shared=False
    )
    return SimpleNamespace(
        people=people,
        objects={
            **people,
            "leaver": leaver,
            "round": start_round(student=child)[0],
            "class": school_class,
            "group": start_group(
                school_class=school_class, students=[child], target="doubles", adult="Mr Oak"
            ),
            "archived class": old_class,
            "sequence": sequence,
            "step": sequence.steps.get(),
            "assignment": assign(sequence=sequence, target=child),
            "token": ApiToken.objects.get(),
            "import": RosterImport.objects.create(school=school, by=teacher, state="done"),
            "import record": school.import_records.create(by=teacher, job_id=uuid4()),
        },
        parameters={
            "match_id": match.pk,
            "username": child.username,
            "other": people["classmate"].username,
            "class_pk": school_class.pk,
            "code": school_class.code,
            "secret": make_link(person=make_person(Role.TEACHER), by=None).split("/")[-2],
            "table_id": table.pk,
            "guest_id": child.pk,
            **{"game": "adding", "number": 1, "count": 1, "subject": "7+5", "kind": "report"},
            **{"table": "answers", "ending": "csv"},
        },
    )


def ask(client, method, address):
    """The status and text of one request, which leaves nothing changed."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        reply = client.generic(method, address)
        text = reply.getvalue().decode(errors="replace")
        transaction.set_rollback(True)
    client.cookies = cookies
    is_turned_away = reply.status_code == 302 and reply.url.startswith("/sign-in/?next=")
    return 401 if is_turned_away else reply.status_code, text


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_each_route_lets_in_whom_its_rule_names_and_nobody_else(client, world, role):
    if person := world.people[role]:
        client.force_login(person)
    client.raise_request_exception = False
    refusal = 404 if person else 401
    faults = []

    for name, parameters in routes():
        allowed, subject = STATED[rule_key(name, parameters)]
        thing = world.objects.get(subject)
        known = {**world.parameters, "pk": thing and thing.pk}
        if subject == "leaver":
            known["username"] = thing.username
        address = reverse(name, kwargs={key: known[key] for key in parameters})
        methods = ("GET", "POST", "PATCH", "DELETE") if name.startswith("api:") else ("GET", "POST")
        replies = [ask(client, method, address) for method in methods]

        statuses = {status for status, _ in replies} - {405}
        if role in allowed:
            is_right = min(statuses) < 401 and max(statuses) < 500
        else:
            is_right = statuses == {refusal if allowed else 404}
        may_know_name = role in CHILD | CLASSMATE | THEIR_STAFF or name in SHOW_NAMES
        if not is_right or (not may_know_name and any(NAME in text for _, text in replies)):
            faults.append((name, statuses))

    assert faults == []
