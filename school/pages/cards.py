"""Sign-in cards to print and cut out, and a poster of the class's link."""

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from school.access import access_class, for_staff, signed_in
from school.checklist import note_cards_printed
from school.models import User
from school.pages.children import current_child
from school.pages.common import full_url, is_local_only


@for_staff
def class_cards(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    school_class = access_class(user, pk)
    link = full_url(request, reverse("school:names", args=[school_class.code]))
    context = {
        "school_class": school_class,
        "link": link,
        "link_qr": qr_code(link),
        "cards": [_card(request, child) for child in school_class.students.all()],
        "local_only": is_local_only(request),
    }
    if context["cards"]:
        note_cards_printed(school=user.school)
    return render(request, "school/cards.html", context)


@for_staff
def child_card(request: HttpRequest, username: str) -> HttpResponse:
    card = _card(request, current_child(request, username))
    context = {"cards": [card], "local_only": is_local_only(request)}
    return render(request, "school/cards.html", context)


def _card(request: HttpRequest, child: User) -> tuple[User, SafeString]:
    return child, qr_code(f"{full_url(request, reverse('school:card'))}#{child.card_secret}")


def qr_code(url: str) -> SafeString:
    # Level M still reads with a crease across it.
    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, svgclass="qr", lineclass=None, light="#fff"))
