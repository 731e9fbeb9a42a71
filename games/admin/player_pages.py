"""The pages on which staff rename a player, delete one, or hand one a reset link."""

from collections.abc import Callable
from typing import Any

from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from games import policy
from games.accounts.forms import NAME_TAKEN
from games.accounts.reset_tokens import ResetTokens
from games.accounts.services import admin_log
from games.admin.base import moderator
from games.models import Origin, Player
from games.moderation.forms import RenameForm
from games.moderation.services import moderation


def rename(request: HttpRequest, pk: int) -> HttpResponse:
    player = _player(request, pk, policy.may_rename)
    form = RenameForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        username = form.cleaned_data["username"]
        try:
            moderation.rename(moderator=moderator(request), player=player, username=username)
        except IntegrityError:
            player.refresh_from_db()
            form.add_error("username", NAME_TAKEN)
        else:
            done = gettext("They now sign in as %(name)s, with the same password. Tell them so.")
            messages.success(request, done % {"name": username})
            return redirect("admin:games_player_change", pk)
    return _page(request, "rename", gettext("Rename"), player, form=form)


def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    player, link = _player(request, pk, policy.may_reset_password), ""
    if request.method == "POST":
        key = {"uidb36": user_pk_to_url_str(player), "key": ResetTokens().make_token(player)}
        link = request.build_absolute_uri(reverse("account_reset_password_from_key", kwargs=key))
        admin_log.write(moderator(request), player, admin_log.Act.RESET_LINK)
    days = settings.PASSWORD_RESET_TIMEOUT // (24 * 3600)
    return _page(request, "reset_link", gettext("Reset link"), player, link=link, days=days)


def delete(request: HttpRequest, pk: int) -> HttpResponse:
    """Asks for confirmation, then deletes the player.

    Django's own page would load every step of every game to list them.
    """
    player = _player(request, pk, policy.may_delete)
    if request.method != "POST":
        games = player.games.exclude(origin=Origin.TRAINING).count()
        return _page(request, "delete", gettext("Delete"), player, games=games)
    moderation.delete(moderator=moderator(request), player=player)
    messages.success(request, gettext("The player and all their games are deleted."))
    return redirect("admin:games_player_changelist")


def _player(request: HttpRequest, pk: int, may: Callable[[Player, Player], bool]) -> Player:
    player = get_object_or_404(Player, pk=pk)
    if not may(moderator(request), player):
        raise PermissionDenied
    return player


def _page(
    request: HttpRequest, name: str, title: str, player: Player, **extra: Any
) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title, "subtitle": player.username}
    return render(request, f"admin/games/player/{name}.html", context | {"player": player} | extra)
