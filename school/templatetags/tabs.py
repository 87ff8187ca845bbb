from django import template
from django.http import QueryDict
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

DATES = ("since", "until")


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, label: str, name: str, *args: object) -> SafeString:
    """A link in a row of tabs. It is marked if it is this page, and keeps any dates chosen."""
    url, asked = reverse(name, args=args), context.request.GET
    current = "page" if url == escape_uri_path(context.request.path) else "false"
    dates = QueryDict(mutable=True)
    dates.update({field: asked[field] for field in DATES if field in asked})
    url += f"?{dates.urlencode()}" if dates else ""
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)
