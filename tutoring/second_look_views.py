"""The pages of the questions that follow a match."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games.selectors import access_seat
from school.access import for_everyone, for_students, signed_in
from tutoring.controls import settings_for
from tutoring.forms import SecondLookForm
from tutoring.second_looks import answer_second_look, answer_to, open_second_look


@for_everyone
def after_match(request: HttpRequest, match_id: UUID) -> HttpResponse:
    """On to the next second look, or home when there is none."""
    look = open_second_look(access_seat(signed_in(request), match_id))
    return redirect("tutoring:second-look", match_id, look.number) if look else redirect("start")


@for_students
def second_look(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    """The question, and once it is answered the true fact."""
    student = signed_in(request)
    look = get_object_or_404(access_seat(student, match_id).second_looks, number=number)
    form = SecondLookForm(request.POST or None)
    if form.is_valid():
        answer_second_look(look=look, given=form.cleaned_data["given"])
        return redirect(request.path)
    context = {
        "look": look,
        "question": look.question,
        "given": answer_to(look),
        "sound": settings_for(student).sound,
    }
    return render(request, "tutoring/second_look.html", context)
