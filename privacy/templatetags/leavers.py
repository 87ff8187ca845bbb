from django import template

from privacy.retention import leavers_to_warn_of
from school.models import School

register = template.Library()


@register.simple_tag
def leavers_soon_erased(school: School) -> int:
    return leavers_to_warn_of(school).count()
