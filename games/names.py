"""What others call a player in a race, a challenge or an event."""

import unicodedata
from typing import NamedTuple

from django.db.models import Case, Count, OuterRef, Q, QuerySet, Subquery, When
from django.utils.translation import gettext

from engine.text import Text
from games import free_text, limits, policy
from games.models import Challenge, Event, Nickname, Player, Race, Seat
from games.refusals import Code, RequestError

Shared = Race | Challenge | Event

_ALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK"}


class Name(NamedTuple):
    """A name that is put in the reader's language when it is shown."""

    number: int
    username: str = ""
    nickname: str = ""
    is_guest: bool = False

    @property
    def text(self) -> str:
        known = self.nickname or self.username
        return known or gettext("Player %(number)s") % {"number": self.number}

    @property
    def mark(self) -> str:
        """What tells a nickname from an account's name."""
        if not self.nickname:
            return ""
        return gettext("guest") if self.is_guest else gettext("nickname")

    def __str__(self) -> str:
        return f"{self.text} ({self.mark})" if self.nickname else self.text


def name_of(player: Player | None, number: int, nickname: str | None = None) -> Name:
    if player and player.is_active and nickname:
        return Name(number, nickname=nickname, is_guest=player.is_guest)
    return Name(number, player.username if player and policy.is_public(player) else "")


def seat_name(seat: Seat) -> str:
    """The name on a seat. It has a nickname or a bot's number only if read `with_names`."""
    if seat.bot:
        name = gettext("%(strength)s bot") % {"strength": seat.get_bot_display()}
        return f"{name} {alike + 1}" if (alike := getattr(seat, "bots_alike", None)) else name
    return str(name_of(seat.player, seat.number, getattr(seat, "nickname", None)))


def with_names(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Adds each seat's `nickname`, and how many `bots_alike` sit before a bot."""
    own = Nickname.objects.filter(race=OuterRef("race"), player=OuterRef("player"))
    before = Seat.objects.filter(
        race=OuterRef("race"), bot=OuterRef("bot"), number__lt=OuterRef("number")
    )
    count = Subquery(before.values("race").annotate(count=Count("pk")).values("count"))
    return seats.annotate(
        nickname=Subquery(own.values("text")), bots_alike=Case(When(~Q(bot=""), then=count))
    )


def nicknames_in(where: Shared) -> dict[int, str]:
    """By player's id."""
    return dict(where.nicknames.values_list("player", "text"))


def last_nickname(player: Player | None) -> str:
    """The one to offer in a form."""
    chosen = player.nicknames.filter(is_imposed=False).order_by("pk").last() if player else None
    return chosen.text if chosen else ""


def read_nickname(typed: str, where: Shared, player: Player | None) -> str:
    """The nickname as it would be stored, or empty. Raises `RequestError` if it can't be had."""
    text = free_text.one_line(typed, limits.NICKNAME_CHARACTERS)
    key = free_text.folded(text)
    scripts = {unicodedata.name(each, "").partition(" ")[0] for each in key}
    others = where.nicknames.exclude(player=player).values_list("text", flat=True)
    if len(scripts & _ALIKE_SCRIPTS) > 1:
        reason = Text("Write the nickname in one alphabet.")
    elif text and Player.objects.named(key).exists():
        reason = Text("An account has that name. Add an initial, or sign in if it is yours.")
    elif text and key in map(free_text.folded, others):
        reason = Text("Someone here has that nickname already. Add an initial.")
    else:
        return text
    raise RequestError(Code.MALFORMED, reason)


def give_nickname(typed: str, where: Shared, player: Player, *, is_imposed: bool = False) -> None:
    """Stores a nickname. A guest may choose their own, until one is imposed on them.

    An empty one that is imposed leaves the player their username or their number.
    """
    if not is_imposed and not (typed.strip() and player.is_guest):
        return
    own = where.nicknames.filter(player=player).first()
    if own is None:
        text = read_nickname(typed, where, player)
        where.nicknames.get_or_create(
            player=player, defaults={"text": text, "is_imposed": is_imposed}
        )
    elif is_imposed or not own.is_imposed:
        own.text, own.is_imposed = read_nickname(typed, where, player), is_imposed
        own.save()
