from typing import Any

from django import template

from tutoring.lobby.views import offers

register = template.Library()


@register.inclusion_tag("tutoring/lobby/_open_tables.html", takes_context=True)
def open_tables(context: template.RequestContext) -> dict[str, Any]:
    """The tables that classmates have opened. It keeps itself up to date."""
    return offers(context.request)
