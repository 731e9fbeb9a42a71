"""A player's friends, under the names by which they met."""

from django.db.models import QuerySet

from games import policy
from games.models import Friend, Player
from games.names import name_of

LISTED = 20


def friends_of(player: Player) -> QuerySet[Friend]:
    """All but those who are banned, or being deleted."""
    return player.friends.filter(other__is_active=True).select_related("other", "nickname")


def latest_of(player: Player) -> list[Friend]:
    return list(friends_of(player).order_by("-met_at")[:LISTED])


def friend_name(friend: Friend) -> str:
    nickname = friend.nickname.text if friend.nickname else None
    return str(name_of(friend.other, friend.number, nickname))


def known_as(other: Player | None, viewer: Player | None) -> str | None:
    """The name by which the viewer knows the other, if any."""
    if other and policy.is_public(other):
        return other.username
    friend = friends_of(viewer).filter(other=other).first() if viewer and other else None
    return friend_name(friend) if friend else None
