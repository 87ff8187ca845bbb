"""Signing in with a password, choosing one, and signing out."""

from typing import Any

from django.conf import settings
from django.contrib.auth import login, logout
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from school import codes
from school.access import for_everyone
from school.sign_in import devices, links
from school.sign_in.forms import PasswordForm
from school.sign_in.sessions import SessionStore


class SignInView(LoginView):
    template_name = "school/sign_in/password.html"
    form_class = PasswordForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        other_ways = {
            "names_url": devices.names_url(self.request),
            "provider": settings.OIDC_PROVIDER,
        }
        return super().get_context_data(**other_ways, **kwargs)

    def form_invalid(self, form: PasswordForm) -> HttpResponse:  # type: ignore[override]
        response = super().form_invalid(form)
        if form.has_error("__all__", "wait"):
            response.status_code = 429
        return response


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """Lead to the next child's sign-in: that of the class given, or of the device's own."""
    logout(request)
    if code := codes.tidy_code(request.POST.get("code", "")):
        return redirect("school:names", code)
    return redirect(devices.names_url(request) or "school:sign-in")


@require_POST
@for_everyone
def still_here(request: HttpRequest) -> HttpResponse:
    if isinstance(request.session, SessionStore):
        request.session.touch()
    return HttpResponse(status=204)


@never_cache
@sensitive_post_parameters()
def welcome(request: HttpRequest, secret: str) -> HttpResponse:
    """Only choosing a password uses the link up, since mail scanners open links too."""
    if link := links.find_link(secret):
        form = SetPasswordForm(link.user, request.POST or None)
        if not form.is_valid():
            context = {"form": form, "person": link.user}
            return render(request, "school/sign_in/welcome.html", context)
        form.save(commit=False)
        if links.use_link(link=link):
            login(request, link.user)
            return redirect("start")
    return render(request, "school/sign_in/link_gone.html", status=404)
