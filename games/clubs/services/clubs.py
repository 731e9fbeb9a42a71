"""Making, naming and deleting a club, its invitation and its notices.

A club's lock comes before those of its events and its players.
"""

from django.db import transaction

from engine.text import Text
from games import free_text, limits, policy
from games.clubs.selectors import notices_of
from games.database import store
from games.events.services import entrants, rounds
from games.models import Club, Player, new_code
from games.refusals import Code, RequestError

NEEDS_AN_ACCOUNT = Text("Sign in to start a club or to join one.")


def lock(club: Club) -> Club:
    return Club.objects.select_for_update(no_key=True).get(pk=club.pk)


@transaction.atomic
def make(*, player: Player, name: str) -> Club:
    check_may_join(player)
    club = Club.objects.create(name=_read_name(name))
    club.memberships.create(player=player, number=1, is_organiser=True)
    return club


def check_may_join(player: Player) -> None:
    """Locks the player, and refuses if they can't be in one more club."""
    if not policy.may_host(store.lock_player(player.pk)):
        raise RequestError(Code.FORBIDDEN, NEEDS_AN_ACCOUNT)
    if limits.is_reached(player.memberships.all(), most := limits.CLUBS_A_PLAYER):
        reason = Text("You are in %(most)s clubs already. Leave one first.", most=most)
        raise RequestError(Code.BUSY, reason)


@transaction.atomic
def rename(*, club: Club, organiser: Player, name: str) -> None:
    if entrants.lock_as_organiser(club, organiser).is_name_imposed:
        raise RequestError(Code.FORBIDDEN, Text("The site’s staff gave the club this name."))
    Club.objects.filter(pk=club.pk).update(name=_read_name(name))


@transaction.atomic
def set_invitation(*, club: Club, organiser: Player, is_on: bool) -> None:
    """Withdraws the invitation, and if `is_on` makes another."""
    entrants.lock_as_organiser(club, organiser)
    Club.objects.filter(pk=club.pk).update(invitation=new_code() if is_on else None)


@transaction.atomic
def post_notice(*, club: Club, organiser: Player, text: str) -> None:
    entrants.lock_as_organiser(club, organiser)
    if not (text := free_text.several_lines(text, limits.NOTICE_CHARACTERS)):
        raise RequestError(Code.MALFORMED, Text("Write the notice first."))
    if notices_of(club).count() >= (most := limits.NOTICES_A_CLUB):
        reason = Text("The noticeboard holds %(most)s notices. Take one down first.", most=most)
        raise RequestError(Code.BUSY, reason)
    club.notices.create(author=organiser, text=text)


@transaction.atomic
def take_down(*, club: Club, organiser: Player, notice_id: int) -> None:
    entrants.lock_as_organiser(club, organiser)
    club.notices.filter(pk=notice_id).delete()


def delete(*, club: Club, organiser: Player) -> None:
    with transaction.atomic():
        empty(entrants.lock_as_organiser(club, organiser))
    end_events(club)


def empty(club: Club) -> None:
    """Deletes all that the club holds but its events, which nobody can then open."""
    for rows in (club.memberships, club.notices, club.reports):
        rows.all().delete()
    Club.objects.filter(pk=club.pk).update(name="", invitation=None)


def end_events(club: Club) -> None:
    """Each takes its own locks, so call this outside any transaction."""
    for event_id in club.events.exclude(due_at=None).values_list("pk", flat=True):
        rounds.finish(event_id)


def _read_name(typed: str) -> str:
    if name := free_text.one_line(typed, limits.CLUB_NAME_CHARACTERS):
        return name
    raise RequestError(Code.MALFORMED, Text("Give the club a name."))
