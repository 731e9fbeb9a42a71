"""Making an event, joining it, and leaving it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from engine.text import Text
from games import limits, names, policy, push
from games.challenges import services as challenges
from games.database import store
from games.events.selectors.state import games_of, opening_of, unfinished_events_of
from games.events.services import rounds
from games.kinds.base import Variant
from games.models import Club, Entrant, Event, Player
from games.play.services.finish import resign
from games.refusals import BANNED, Code, RequestError

NEEDS_AN_ACCOUNT = Text("Sign in to host an event. Its players need no account.")
NEEDS_A_NICKNAME = Text("Give a nickname, so that the others know who you are.")


def make(
    *,
    host: Player,
    title: str,
    variant: Variant,
    pace: str,
    round_count: int,
    minutes: int,
    level: str = "",
    starts_tomorrow: bool = False,
    club: Club | None = None,
) -> Event:
    now = timezone.now()
    event = Event(host=host, title=title, kind=variant.kind, mode=variant.id, level=level)
    event.pace, event.round_count, event.minutes, event.club = pace, round_count, minutes, club
    event.first_day = policy.day_of(now) + timedelta(starts_tomorrow)
    waits = timedelta(limits.UNSTARTED_EVENT_DAYS)
    event.due_at = now + waits if event.is_live else opening_of(event, 1)
    with transaction.atomic():
        if club:
            unfinished = lock_as_organiser(club, host).events.exclude(due_at=None)
            if limits.is_reached(unfinished, most := limits.EVENTS_A_CLUB):
                reason = Text("The club has %(most)s events already. End one first.", most=most)
                raise RequestError(Code.BUSY, reason)
        if not policy.may_host(store.lock_player(host.pk)):
            raise RequestError(Code.FORBIDDEN, NEEDS_AN_ACCOUNT)
        if limits.is_reached(host.hosted.exclude(due_at=None), most := limits.EVENTS_A_HOST):
            reason = Text("You host %(most)s events already. End one first.", most=most)
            raise RequestError(Code.BUSY, reason)
        event.save()
    return event


def lock_as_organiser(club: Club, player: Player) -> Club:
    """The club, locked and read afresh. Refuses anyone but its organisers."""
    club = Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    if not club.members.filter(player=player, is_organiser=True).exists():
        raise RequestError(Code.FORBIDDEN, Text("Only the club’s organisers can do that."))
    return club


def join(*, event: Event, player: Player, nickname: str = "") -> None:
    """Adds an entrant, who plays from the next live round, or in the open one of any other."""
    rounds.move_on(event, now := timezone.now())
    with transaction.atomic():
        event, locked = rounds.lock(event.pk), store.lock_player(player.pk)
        if locked is None or not policy.may_start_games(locked):
            raise RequestError(Code.FORBIDDEN, BANNED)
        entrant = event.entrants.filter(player=player).first()
        if entrant and entrant.is_removed:
            raise RequestError(Code.FORBIDDEN, Text("The host has removed you from this event."))
        if event.is_over:
            raise RequestError(Code.FINISHED, rounds.OVER)
        if entrant is None or entrant.has_left:
            _check_room(event, player)
        names.give_nickname(nickname, event, player)
        if entrant:
            event.entrants.filter(pk=entrant.pk).update(has_left=False)
        else:
            last = event.entrants.aggregate(last=Max("number"))["last"] or 0
            event.entrants.create(player=player, number=last + 1)
        still_open = event.rounds.filter(closed_at=None, challenge__closes_at__gt=now)
        current = None if event.is_live else still_open.first()
        if current and current.challenge and not games_of(current).filter(player=player).exists():
            challenges.deal_to(current.challenge, [player], now)
        push.entrant_joined(event.pk)


def leave(*, event: Event, player: Player) -> None:
    """Deals the player no more rounds. They keep their points, and may come back."""
    if entrant := event.entrants.filter(player=player).first():
        _withdraw(event, entrant, has_left=True)


def remove(*, event: Event, host: Player, number: int) -> None:
    """Takes an entrant out of the standings for good. The others keep the points they have."""
    _withdraw(event, _entrant_of_host(event, host, number), is_removed=True)


@transaction.atomic
def rename(*, event: Event, host: Player, number: int, nickname: str) -> None:
    entrant = _entrant_of_host(rounds.lock(event.pk), host, number)
    if player := store.lock_player(entrant.player_id or 0):
        names.give_nickname(nickname, event, player, is_imposed=True)
        push.event_changed(event.pk)


def hand_over(player: Player, heir: Player | None) -> None:
    """Gives a departing player's entrants to their heir, if any.

    Where both joined, the heir's entrant stays, and gains the rounds that only the other played.
    """
    for event_id in unfinished_events_of(player).values_list("pk", flat=True):
        push.event_changed(event_id)
    if heir is None:
        return
    for own in heir.entrants.filter(event__entrants__player=player):
        other = player.entrants.get(event=own.event_id)
        other.scores.exclude(round__in=own.scores.values("round")).update(entrant=own)
        Entrant.objects.filter(pk=other.pk).update(player=None, is_removed=True)
    player.entrants.update(player=heir)


def _entrant_of_host(event: Event, host: Player, number: int) -> Entrant:
    rounds.check_host(event, host)
    if entrant := event.entrants.filter(number=number).first():
        return entrant
    raise RequestError(Code.MISSING, Text("This event has no such player."))


def _withdraw(event: Event, entrant: Entrant, **how: bool) -> None:
    """Ends the entrant's open game too, so that no round waits for it."""
    rounds.move_on(event, timezone.now())
    with transaction.atomic():
        current = rounds.lock(event.pk).rounds.filter(closed_at=None).first()
        player = store.lock_player(entrant.player_id or 0)
        Entrant.objects.filter(pk=entrant.pk).update(**how)
        if player and current:
            for game in games_of(current).filter(player=player, finished_at=None):
                # A race's game is made for the end of the countdown, and stays hidden until then.
                resign(player, game, max(timezone.now(), game.created_at))
                push.game_changed(game.pk)
        push.event_changed(event.pk)
    rounds.move_on(event, timezone.now())


def _check_room(event: Event, player: Player) -> None:
    is_gone = Q(has_left=True) | Q(player=None)
    listed = event.entrants.filter(is_removed=False).exclude(is_gone & Q(scores=None))
    if listed.exclude(player=player).count() >= (most := limits.ENTRANTS_AN_EVENT):
        reason = Text("This event is full: it has %(most)s players.", most=most)
        raise RequestError(Code.FINISHED, reason)
    if limits.is_reached(unfinished_events_of(player), most := limits.EVENTS_A_PLAYER):
        reason = Text("You are in %(most)s events already. Leave one first.", most=most)
        raise RequestError(Code.BUSY, reason)
