import pytest

from school.rosters.reading.roster import Choices
from school.rosters.services import import_now, plan_import
from tests.school.rosters.making import as_files


@pytest.fixture
def plan_for(school):
    def plan(contents, *, into=school, by=None, **choices):
        return plan_import(files=as_files(contents), choices=Choices(**choices), school=into, by=by)

    return plan


@pytest.fixture
def bring(plan_for, school):
    """Import, and return the plan that was applied."""

    def run(contents, *, into=school, **choices):
        plan = plan_for(contents, into=into, **choices)
        assert plan.roster.problems == []
        import_now(plan=plan, school=into)
        return plan

    return run
