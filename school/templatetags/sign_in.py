from django import template

from school.picture_passwords import LENGTH, Picture

register = template.Library()


@register.simple_tag
def picture_pad() -> dict[str, object]:
    """Always in one order, since a child learns where their pictures lie."""
    return {"pictures": list(Picture), "slots": range(LENGTH)}
