from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from school.first_run import check_setup_code, found_school
from school.forms import FirstAdministratorForm


def set_up(request: HttpRequest, code: str) -> HttpResponse:
    check_setup_code(code)
    form = FirstAdministratorForm(request.POST or None)
    if not form.is_valid():
        return render(request, "school/set_up.html", {"form": form})
    administrator = form.save(commit=False)
    found_school(
        code=code,
        name=form.cleaned_data["school_name"],
        time_zone=form.cleaned_data["time_zone"],
        administrator=administrator,
    )
    login(request, administrator)
    return redirect("start")
