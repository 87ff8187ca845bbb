from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from analytics.selectors import insights_of
from dashboards.overview.selectors import needing_help, standings_of
from school.access import access_class, for_staff, signed_in, visible_classes


@for_staff
@require_safe
def classes(request: HttpRequest) -> HttpResponse:
    found = list(visible_classes(signed_in(request)).prefetch_related("students"))
    if len(found) == 1:
        return redirect("dashboards:class", found[0].pk)
    insights = insights_of({child for each in found for child in each.students.all()})
    cards = [
        (each, [insights[c.pk] for c in each.students.all() if insights[c.pk].findings])
        for each in found
    ]
    return render(request, "dashboards/classes.html", {"cards": cards})


@for_staff
@require_safe
def overview(request: HttpRequest, pk: int) -> HttpResponse:
    school_class = access_class(signed_in(request), pk)
    standings = standings_of(school_class.students.all())
    context = {"school_class": school_class, "needing_help": needing_help(standings)}
    return render(request, "dashboards/overview.html", context)
