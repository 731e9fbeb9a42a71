"""An account's own settings."""

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from games import limits
from games.accounts.forms import DeleteAccountForm
from games.accounts.services import players
from games.models import Player
from games.web import errors


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, Player)
    if request.method != "POST":
        email = EmailAddress.objects.get_verified(request.user)
        return render(request, "accounts/settings.html", {"confirmed": email})
    limits.SETTINGS_CHANGES.spend(request.user.pk)
    players.set_hidden(player_id=request.user.pk, hidden="hidden" in request.POST)
    messages.success(request, gettext("Saved."))
    return redirect("account")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    player = request.user
    assert isinstance(player, Player)
    if not ratelimit.consume(request, action="reauthenticate", user=player):
        return errors.too_many_requests(request)
    form = DeleteAccountForm(player, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    players.delete_player(player_id=player.pk)
    auth.logout(request)
    messages.success(request, gettext("Your account and all its games are deleted."))
    return redirect("account_login")
