"""Joining and leaving a club, and who organises it. A club with a member has an organiser."""

from django.db import transaction
from django.db.models import Max

from engine.text import Text
from games import limits, push
from games.clubs.services import clubs
from games.events.services import entrants
from games.models import Club, Event, Member, Player, new_code
from games.refusals import Code, RequestError

WITHDRAWN = Text("This invitation no longer works. Ask one of the club’s organisers for a new one.")
LAST_ORGANISER = Text("A club needs an organiser. Make another member one first.")


@transaction.atomic
def join(*, club: Club, player: Player) -> None:
    """Adds a member, if the invitation is still the one that `club` was read with."""
    if clubs.lock(club).invitation != club.invitation:
        raise RequestError(Code.MISSING, WITHDRAWN)
    if club.memberships.filter(player=player).exists():
        return
    if club.members.count() >= (most := limits.MEMBERS_A_CLUB):
        reason = Text("This club is full: it has %(most)s members.", most=most)
        raise RequestError(Code.FINISHED, reason)
    clubs.check_may_join(player)
    last = club.memberships.aggregate(last=Max("number"))["last"] or 0
    club.memberships.create(player=player, number=last + 1)
    _tell_events(club)


def leave(*, club: Club, player: Player) -> None:
    with transaction.atomic():
        clubs.lock(club).memberships.filter(player=player).delete()
        _check_organised(club)
    _leave_events(club, player)


def remove(*, club: Club, organiser: Player, member_id: int) -> None:
    """Renews the invitation too, as they could come back by the one that they have."""
    with transaction.atomic():
        member = _member(entrants.lock_as_organiser(club, organiser), member_id)
        member.delete()
        _check_organised(club)
        Club.objects.filter(pk=club.pk).exclude(invitation=None).update(invitation=new_code())
    _leave_events(club, member.player)


@transaction.atomic
def set_organiser(*, club: Club, organiser: Player, member_id: int, is_organiser: bool) -> None:
    member = _member(entrants.lock_as_organiser(club, organiser), member_id)
    Member.objects.filter(pk=member.pk).update(is_organiser=is_organiser)
    _check_organised(club)


def lock_clubs_of(player_id: int) -> list[Club]:
    """Also locks the events that they host, as those may pass to another organiser."""
    theirs = Club.objects.filter(pk__in=Member.objects.filter(player=player_id).values("club"))
    locked = list(theirs.select_for_update(no_key=True).order_by("pk"))
    hosted = Event.objects.filter(club__in=locked, host=player_id).exclude(due_at=None)
    list(hosted.select_for_update(no_key=True).order_by("pk"))
    return locked


def keep_organised(club: Club) -> None:
    """If a ban or a deletion took the last organiser, the longest-standing member becomes one.

    The caller holds the club's lock.
    """
    if heir := club.members.order_by("-is_organiser", "number").first():
        Member.objects.filter(pk=heir.pk).update(is_organiser=True)
        _check_organised(club)


def part_with(player_id: int) -> None:
    """Takes a player who is being deleted out of their clubs, and deletes any left empty."""
    for club in Club.objects.filter(memberships__player=player_id):
        with transaction.atomic():
            clubs.lock(club).memberships.filter(player=player_id).delete()
            keep_organised(club)
            if is_empty := not club.memberships.exists():
                clubs.empty(club)
        if is_empty:
            clubs.end_events(club)


def _member(club: Club, member_id: int) -> Member:
    if member := club.members.filter(pk=member_id).first():
        return member
    raise RequestError(Code.MISSING, Text("That player is no longer in the club."))


def _check_organised(club: Club) -> None:
    """Refuses if no organiser is left. An event whose host is no longer one passes to the first."""
    organisers = list(club.members.filter(is_organiser=True).values_list("player", flat=True))
    if not organisers:
        raise RequestError(Code.ILLEGAL, LAST_ORGANISER)
    club.events.exclude(due_at=None).exclude(host__in=organisers).update(host=organisers[0])
    _tell_events(club)


def _tell_events(club: Club) -> None:
    """Their sockets speak only to the members that they last read."""
    for event_id in club.events.exclude(due_at=None).values_list("pk", flat=True):
        push.event_changed(event_id)


def _leave_events(club: Club, player: Player) -> None:
    for event in club.events.exclude(due_at=None):
        entrants.leave(event=event, player=player)
