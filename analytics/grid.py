"""A child's facts laid out as tables, for the report and for the teacher's pages."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from analytics import wording
from analytics.model import Status, fact_key


@dataclass(frozen=True)
class Cell:
    fact: str
    status: Status

    @property
    def label(self) -> str:
        return wording.skill_name(self.fact)

    @property
    def status_name(self) -> str:
        return str(wording.STATUSES[self.status])


@dataclass(frozen=True)
class Grid:
    """A row for each larger number and a column for each smaller. Each fact appears once."""

    title: str
    rows: list[list[Cell]]

    @property
    def is_met(self) -> bool:
        return any(cell.status is not Status.NOT_SEEN for row in self.rows for cell in row)


def fact_grids(statuses: Mapping[str, Status]) -> list[Grid]:
    def cell(fact: str) -> Cell:
        return Cell(fact, statuses.get(fact, Status.NOT_SEEN))

    def grid(title: str, op: str, larger: range) -> Grid:
        return Grid(
            title, [[cell(fact_key(a, op, b)) for b in range(min(a, 9) + 1)] for a in larger]
        )

    return [
        grid(_("Adding"), "+", range(10)),
        grid(_("Subtracting"), "-", range(10)),
        grid(_("Adding to 10 to 19"), "+", range(10, 20)),
        grid(_("Subtracting from 10 to 19"), "-", range(10, 20)),
    ]
