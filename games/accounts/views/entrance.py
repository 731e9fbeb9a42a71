"""Signing up, with or without an invitation, and asking for a reset link."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.forms import BaseForm, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Invitation


def needs_mail(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """On a site that sends no email, shows whom to ask in place of the view."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        return view(request) if settings.SENDS_MAIL else render(request, "account/no_mail.html")

    return guarded


class _ShowsLateErrors:
    """What goes wrong while a valid form is acted on is shown on that form too."""

    def form_valid(self: Any, form: BaseForm) -> Any:
        try:
            return super().form_valid(form)  # type: ignore[misc]
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)


class SignUp(_ShowsLateErrors, allauth.SignupView):  # type: ignore[misc]
    def is_open(self) -> bool:
        if code := self.kwargs.get("code"):
            return Invitation.objects.usable().filter(code=code).exists()
        return not settings.MEMBERS_ONLY

    def closed(self) -> HttpResponse:
        request: HttpRequest = self.request
        return render(request, "account/signup_closed.html", status=HTTPStatus.NOT_FOUND)

    def get_form_kwargs(self) -> Any:
        return super().get_form_kwargs() | {"invitation": self.kwargs.get("code", "")}


class AskForReset(_ShowsLateErrors, allauth.PasswordResetView):  # type: ignore[misc]
    pass
