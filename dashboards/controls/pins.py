"""Taking a pin away, from any page that shows it."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from school.models import SchoolClass, User
from tutoring.controls import combine, controls_for, unpin
from tutoring.wording import game_text


def unpin_as_shown(request: HttpRequest, target: SchoolClass | User, done: str) -> None:
    """A page that showed another pin is out of date, and leaves the newer one alone."""
    pin = combine([controls_for(target)]).pin
    game = game_text(pin.game, pin.options) if pin else ""
    if pin and request.POST.get("shown_pin", game) != game:
        text = _("Nothing was unpinned: since you opened that page, %(game)s has been pinned.")
        messages.warning(request, text % {"game": game})
    else:
        unpin(target=target)
        messages.success(request, done)
