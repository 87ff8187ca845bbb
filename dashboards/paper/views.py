from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from analytics.grid import fact_grids
from dashboards.dates import span_of
from dashboards.frames import class_page, student_page
from dashboards.overview.selectors import Overview, summaries_of
from dashboards.paper.practice import weak_skills
from dashboards.paper.rules import RULES
from dashboards.paper.sheets import KINDS, Printout
from games.descriptions import DESCRIPTIONS
from games.engine.rules import DECK
from school.access import access_class, access_student, for_staff, signed_in
from school.languages import with_class_language
from school.models import SchoolClass, User

TERM = 84


@for_staff
@require_safe
def class_menu(request: HttpRequest, pk: int) -> HttpResponse:
    school_class = access_class(signed_in(request), pk)
    links = {kind: reverse("dashboards:class-sheets", args=[pk, kind]) for kind in KINDS}
    span = span_of(request, days=TERM)
    return class_page(request, school_class, "class_paper", links=links, span=span)


@for_staff
@require_safe
def student_menu(request: HttpRequest, username: str) -> HttpResponse:
    student = access_student(signed_in(request), username)
    links = {kind: reverse("dashboards:student-sheet", args=[username, kind]) for kind in KINDS}
    span = span_of(request, days=TERM)
    return student_page(request, student, "student_paper", links=links, span=span)


@for_staff
@require_safe
def of_class(request: HttpRequest, pk: int, kind: str) -> HttpResponse:
    """Practice is only for those who need it, and a certificate for those who have played."""
    school_class = access_class(signed_in(request), pk)
    sheets = _sheets(
        request, with_class_language(school_class.students.select_related("school")), kind
    )
    if kind == "practice":
        sheets = [sheet for sheet in sheets if weak_skills(sheet.summary.insight)]
    return _print(request, sheets, kind, school_class, reverse("dashboards:class-paper", args=[pk]))


@for_staff
@require_safe
def of_student(request: HttpRequest, username: str, kind: str) -> HttpResponse:
    student = access_student(signed_in(request), username)
    back = reverse("dashboards:student", args=[username])
    return _print(request, _sheets(request, [student], kind), kind, student, back)


@for_staff
@require_safe
def cards(request: HttpRequest) -> HttpResponse:
    games = [(DESCRIPTIONS[game], rules) for game, rules in RULES.items()]
    return render(request, "dashboards/paper/cards.html", {"games": games, "deck": DECK})


def _sheets(request: HttpRequest, students: Iterable[User], kind: str) -> list[Printout]:
    if kind not in KINDS:
        raise Http404
    span, layout = span_of(request, days=TERM), fact_grids({})
    summaries = summaries_of(students, span)
    earned = [summary for summary in summaries if summary.has_played or kind != "certificate"]
    concerns = Overview(summaries).concerns if kind == "report" else {}
    return [Printout(each, span, layout, concerns.get(each.student.pk, ())) for each in earned]


def _print(
    request: HttpRequest, sheets: list[Printout], kind: str, owner: SchoolClass | User, back: str
) -> HttpResponse:
    context = {
        "sheets": sheets,
        "sheet_template": f"dashboards/paper/_{kind}.html",
        "kind": kind,
        "title": KINDS[kind],
        "owner": owner,
        "back": back,
        "span": None if kind in ("practice", "letter") else span_of(request, days=TERM),
        "deck": DECK,
    }
    return render(request, "dashboards/paper/sheets.html", context)
