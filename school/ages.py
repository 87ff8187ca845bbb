"""A child's age, from an age or a school year and the day on which it was recorded."""

from datetime import date

from django.utils.translation import gettext_lazy as _

# School years are stored as US grades. The English year is one higher.
GRADES = [
    (-2, _("Nursery / Preschool")),
    (-1, _("Reception / Pre-K")),
    (0, _("Year 1 / Kindergarten")),
    (1, _("Year 2 / Grade 1")),
    (2, _("Year 3 / Grade 2")),
    (3, _("Year 4 / Grade 3")),
    (4, _("Year 5 / Grade 4")),
    (5, _("Year 6 / Grade 5")),
]
TOP_GRADE = GRADES[-1][0]
KINDERGARTEN_AGE = 5
ADULT_AGE = 18


def age_on(day: date, *, age: int | None, grade: int | None, recorded_on: date) -> int:
    """The lowest age that the child can have on `day`, so that no game is offered too early."""
    if age is None:
        if grade is None:
            return ADULT_AGE
        age = KINDERGARTEN_AGE + grade
    before_anniversary = (day.month, day.day) < (recorded_on.month, recorded_on.day)
    return age + max(0, day.year - recorded_on.year - before_anniversary)
