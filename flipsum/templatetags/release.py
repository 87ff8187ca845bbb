from functools import cache
from importlib.metadata import version

from django import template

register = template.Library()


@register.simple_tag
@cache
def release() -> str:
    return version("flipsum")
