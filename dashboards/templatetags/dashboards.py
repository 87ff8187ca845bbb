"""Wording and small parts that the teacher's pages share."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from analytics import wording

register = template.Library()

register.filter("describe", wording.describe)


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, label: str, name: str, *args: object) -> SafeString:
    """A link in a row of tabs, marked if it is the page being shown."""
    url = reverse(name, args=args)
    current = "page" if url == context.request.get_full_path().partition("?")[0] else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)
