import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from common.spreadsheets.errors import CellError
from flipsum.cli.database import open_database
from flipsum.cli.encoding import encoding_option
from flipsum.cli.streams import stream_errors, suppress_stdout
from school.rosters.reading import values, years
from school.rosters.reading.decisions import Remark, Topic
from school.rosters.reading.files import files_at, printable
from school.rosters.reading.roster import (
    MAX_PROBLEMS,
    MAX_TEXT_LENGTH,
    Choices,
    Roster,
    RosterError,
    RosterQuestion,
)

if TYPE_CHECKING:
    from school.models import School
    from school.rosters.plans import ImportPlan

# What to say of each open question. The first two stop the import, as a guess could be wrong
# in a way that nobody would notice.
BLOCKING_QUESTIONS = {
    RosterQuestion.COLUMNS: "Give each column its own heading, or map the columns on the site.",
    RosterQuestion.DATE_ORDER: "Say which with --day-first or --month-first.",
}
ASSUMPTIONS = {
    RosterQuestion.CLASS: "--class names one for such children.",
    RosterQuestion.GRADE: "Such children start in Reception / Pre-K, unless --year says otherwise.",
}
OTHER_ANSWERS = {
    Topic.CHILD: "The site's import page asks about each child, and can merge two records. "
    "--same-children takes a namesake in another class to be the same child.",
    Topic.MOVE: "--move takes such children out of their old classes.",
}


def _grade(context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    if values.is_number(text):
        raise click.BadParameter(f"say 'Year {text}' or 'Grade {text}', which are a year apart.")
    try:
        return years.grade(text)
    except CellError as error:
        raise click.BadParameter(str(error)) from error


@click.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print the counts, people and problems.")
@click.option("--school", "school_name", help="The school's name or number, if there are several.")
@click.option("--class", "class_name", default="", help="The class of children listed with none.")
@click.option("--year", "grade", callback=_grade, help="For those with no age: 'Year 2', 'K'.")
@click.option("--day-first/--month-first", default=None, help="How to read 03/04/2019.")
@click.option(
    "--same-children/--different-children",
    default=None,
    help="Whether a child with no id is their namesake in a class that is not listed.",
)
@click.option("--move", is_flag=True, help="A child in a class that is not listed leaves it.")
@encoding_option
@click.option("--skip-problems", is_flag=True, help="Leave out what cannot be read.")
@stream_errors()
def command(
    path: Path, dry_run: bool, as_json: bool, school_name: str | None, move: bool, **chosen: Any
) -> None:
    """Import children, teachers and classes.

    PATH is a file, a folder or a zip: a class list as text, CSV or .xlsx, or an export for
    OneRoster, Microsoft School Data Sync, Clever, Apple School Manager or Kolibri. With any
    problem, nothing is imported. The site's import page can undo an import.
    """
    chosen["class_name"] = values.text(printable(chosen["class_name"]))[:MAX_TEXT_LENGTH]
    choices = Choices(**chosen, answers={Topic.MOVE: "moves"} if move else {})
    try:
        files = files_at(path)
        open_database()
        from school.rosters.services import plan_import

        school = _school(school_name, dry_run=dry_run)
        with suppress_stdout():
            plan = plan_import(files=files, choices=choices, school=school, by=None)
    except RosterError as error:
        _refuse(None, [error.remark], as_json=as_json)
    roster = plan.roster
    if (stops := _advised(plan, BLOCKING_QUESTIONS)) or (
        roster.problems and not choices.skip_problems
    ):
        _refuse(plan, stops + roster.problems, as_json=as_json)
    if not dry_run:
        school = _import(plan, school)
    _print(plan, roster.problems, as_json=as_json)

    from school.rosters import wording

    for note in _advised(plan, ASSUMPTIONS) + roster.notes:
        click.echo(f"Note: {wording.remark(note)}", err=True)
    _note_assumptions(plan)
    if not as_json:
        changes = ", ".join(wording.changes(plan.changes())) or "no change"
        click.echo(f"{'Dry run' if dry_run else f'Imported into {school}'}: {changes}.")


def _school(name: str | None, *, dry_run: bool) -> "School | None":
    """The one named, or else the only real one. None stands for a school that is yet to be made."""
    from school.models import School

    schools = list(School.objects.filter(staged_by=None).order_by("pk"))
    if name is None:
        found = [each for each in schools if not each.is_simulated]
    else:
        found = [
            each for each in schools if name.casefold() in (each.name.casefold(), f"{each.pk}")
        ]
    if len(found) == 1:
        return found[0]
    if name is None and not found:
        return None
    listed = ", ".join(f"{each.pk} ({each.name})" for each in schools) or "there is none yet"
    if name is None and dry_run:
        click.echo(f"Note: compared with no school. Choose one with --school: {listed}.", err=True)
        return None
    raise click.ClickException(f"Choose a school by its number with --school: {listed}.")


def _import(plan: "ImportPlan", school: "School | None") -> "School":
    from django.db import DatabaseError

    from school.models import School
    from school.rosters.applying import ImportConflictError
    from school.rosters.plans import school_version
    from school.rosters.services import import_now

    try:
        if school is None:
            school = School.objects.create(name=plan.roster.school_name or "My school")
            plan.stamp = school_version(school)
            click.echo("Note: made the school. `flipsum serve` prints its set-up link.", err=True)
        import_now(plan=plan, school=school)
    except ImportConflictError as error:
        raise click.ClickException("The school changed meanwhile. Nothing was imported.") from error
    except DatabaseError as error:
        raise click.ClickException(f"Nothing was imported: {error}.") from error
    return school


def _advised(plan: "ImportPlan", advice: dict[RosterQuestion, str]) -> list[Remark]:
    return [
        Remark(why.place, f"{why.cause()} {advice[question]}")
        for question, why in plan.unanswered().items()
        if question in advice
    ]


def _refuse(plan: "ImportPlan | None", problems: list[Remark], *, as_json: bool) -> NoReturn:
    _print(plan, problems, as_json=as_json)
    count = f"{len(problems)} problem{'s' * (len(problems) > 1)}"
    first = f" The first: {_line(problems[0])}" if as_json else ""
    raise click.ClickException(f"Nothing was imported, because of {count}.{first}")


def _note_assumptions(plan: "ImportPlan") -> None:
    from school.rosters import wording

    assumed = [each for each in plan.roster.decisions.values() if each.is_assumed]
    for decision in assumed[:MAX_PROBLEMS]:
        click.echo(f"Note: {wording.assumption(plan, decision)}", err=True)
    if len(assumed) > MAX_PROBLEMS:
        click.echo(f"Note: and {len(assumed) - MAX_PROBLEMS:,} more assumptions.", err=True)
    for topic, advice in OTHER_ANSWERS.items():
        if any(each.topic == topic for each in assumed):
            click.echo(f"Note: {advice}", err=True)


def _print(plan: "ImportPlan | None", problems: list[Remark], *, as_json: bool) -> None:
    roster = plan.roster if plan else Roster("")
    if as_json:
        listed = [{**each.place._asdict(), "cause": each.cause()} for each in problems]
        people = [
            {
                "name": each.name,
                "role": "teacher" if each.is_teacher else "student",
                "classes": [school_class.name for school_class in each.classes],
            }
            for each in roster.people
        ]
        new = plan.changes()["children"] if plan else 0
        report = {**roster.counts(), "problems": listed, "new": new, "people": people}
        return click.echo(json.dumps(report))
    if roster.format:
        counts = ", ".join(f"{name} {count:,}" for name, count in roster.counts().items())
        click.echo(f"{roster.format}: {counts}.")
    for problem in problems:
        click.echo(_line(problem), err=True)
    return None


def _line(problem: Remark) -> str:
    file, row = problem.place
    return f"{file}, row {row}: {problem.cause()}" if row else f"{file}: {problem.cause()}"
