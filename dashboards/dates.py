"""The days that a page's figures cover, on the school's calendar."""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, gettext_lazy

EARLIEST, LATEST = date(2000, 1, 1), date(2200, 1, 1)
PRESETS = (
    (1, gettext_lazy("Today")),
    (7, gettext_lazy("Last 7 days")),
    (28, gettext_lazy("Last 4 weeks")),
    (84, gettext_lazy("Last 12 weeks")),
    (None, gettext_lazy("All dates")),
)


class DayField(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    default_validators = [MinValueValidator(EARLIEST), MaxValueValidator(LATEST)]


class SpanForm(forms.Form):
    since = DayField(label=gettext_lazy("From"), required=False)
    until = DayField(label=gettext_lazy("To"), required=False)

    def clean(self) -> dict[str, Any]:
        days = self.cleaned_data
        if not self.errors:
            days["until"] = days["until"] or timezone.localdate()
            if days["since"] and days["since"] > days["until"]:
                self.add_error("since", gettext("The first day is after the last."))
        return days


@dataclass(frozen=True)
class Span:
    """Both ends count. With no `since`, it reaches back to the first answer."""

    since: date | None
    until: date
    # What was sent, if it was wrong. The span is then the page's usual one.
    refused: SpanForm | None = field(default=None, compare=False)

    @classmethod
    def last(cls, days: int | None, *, refused: SpanForm | None = None) -> "Span":
        today = timezone.localdate()
        return cls(today - timedelta(days=days - 1) if days else None, today, refused)

    def __str__(self) -> str:
        last = date_format(self.until, gettext("j M Y"))
        if self.since is None:
            return gettext("up to %(last)s") % {"last": last}
        if self.since == self.until:
            return last
        is_same_year = self.since.year == self.until.year
        first = date_format(self.since, gettext("j M") if is_same_year else gettext("j M Y"))
        return gettext("%(first)s to %(last)s") % {"first": first, "last": last}

    @property
    def query(self) -> str:
        """For a link that leads to the answers behind a figure."""
        return f"since={self.since or ''}&until={self.until}"

    @property
    def moments(self) -> tuple[datetime, datetime]:
        """The first and the last instant, in the current time zone."""
        zone = timezone.get_current_timezone()
        return (
            datetime.combine(self.since or EARLIEST, time.min, zone),
            datetime.combine(self.until, time.max, zone),
        )

    @property
    def form(self) -> SpanForm:
        return self.refused or SpanForm(initial={"since": self.since, "until": self.until})

    @property
    def presets(self) -> list[tuple["Span", str]]:
        return [(Span.last(days), str(label)) for days, label in PRESETS]


def span_of(request: HttpRequest, *, days: int | None = 28) -> Span:
    """The dates that the request asks for, or else the last so many `days`."""
    if not request.GET.keys() & SpanForm.base_fields:
        return Span.last(days)
    form = SpanForm(request.GET)
    return Span(**form.cleaned_data) if form.is_valid() else Span.last(days, refused=form)
