"""What others call a player in a race or a challenge."""

from django.utils.translation import gettext

from games import policy
from games.models import Player, Seat


def public_name(player: Player | None, number: int) -> str:
    if player and policy.is_public(player):
        return player.username
    return gettext("Player %(number)s") % {"number": number}


def seat_name(seat: Seat) -> str:
    if seat.bot:
        return gettext("%(strength)s bot") % {"strength": seat.get_bot_display()}
    return public_name(seat.player, seat.number)
