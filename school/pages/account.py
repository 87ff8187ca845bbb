"""A member of staff's own password, language and API tokens."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from school import tokens
from school.access import for_staff, signed_in, visible_tokens
from school.pages.common import posted
from school.pages.forms import OwnLanguageForm
from school.sign_in.forms import ChangePasswordForm
from school.sign_in.links import save_password


@sensitive_post_parameters()
@for_staff
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = ChangePasswordForm(user, posted(request))
    if not form.is_valid():
        context = {
            "form": form,
            "tokens": visible_tokens(user),
            "language_form": OwnLanguageForm(initial={"language": user.language}),
        }
        return render(request, "school/account.html", context)
    save_password(person=form.save(commit=False))
    update_session_auth_hash(request, user)
    messages.success(request, _("Your password is changed. Your other devices are signed out."))
    return redirect("school:account")


@require_POST
@for_staff
def choose_language(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request), OwnLanguageForm(request.POST)
    if form.is_valid():
        user.language = form.cleaned_data["language"]
        user.save(update_fields=["language"])
    return redirect("school:account")


@require_POST
@for_staff
def new_token(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    return render(request, "school/token.html", {"token": tokens.issue_token(user=user, by=user)})


@require_POST
@for_staff
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    tokens.revoke_token(token=get_object_or_404(visible_tokens(user), pk=pk), by=user)
    messages.success(request, _("That token no longer works."))
    return redirect("school:account")
