"""A race's room: making one, sitting down, starting and leaving."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from engine.text import Text
from games import addresses, limits, names, policy, push
from games.database import store
from games.kinds import KINDS, variant_of
from games.kinds.base import Variant
from games.models import Player, Race, Seat
from games.play.services.finish import resign
from games.races.selectors.state import (
    NOT_BEGUN,
    Phase,
    Racer,
    RaceState,
    open_races,
    open_races_of,
    quick_race_of,
    series_of,
    state_of,
)
from games.races.services import ending, locks, starting
from games.refusals import BANNED, Code, RequestError
from games.solving import Owner

AWAY_AFTER = timedelta(seconds=60)
"""Long enough to switch to a chat app and send the link."""
SEARCH_LAPSES_AFTER = timedelta(seconds=12)

GONE = Text("This room has closed.")
NOT_OVER = Text("The next race has to wait until the last one is over.")


@transaction.atomic
def make(
    *,
    player: Player,
    variant: Variant,
    minutes: int,
    address: str,
    bots: Sequence[str] = (),
    is_quick: bool = False,
    previous: Race | None = None,
    now: datetime | None = None,
) -> Race:
    now, tag = now or timezone.now(), addresses.tag(address)
    if limits.is_reached(open_races(now).filter(address_tag=tag), limits.RACES_AN_ADDRESS):
        raise RequestError(Code.BUSY, Text("Too many races are open from your address. Try later."))
    race = Race.objects.create(
        kind=variant.kind,
        mode=variant.id,
        minutes=minutes,
        is_quick=is_quick,
        previous=previous,
        series=(previous.series or previous.pk) if previous else None,
        address_tag=tag,
        created_at=now,
        seen_at=now,
    )
    state = RaceState(race, [])
    _seat_player(state, player, now)
    for number, strength in enumerate(bots, 2):
        race.seats.create(number=number, bot=strength)
    return race


@transaction.atomic
def join(*, race_id: int, player: Player, nickname: str = "", now: datetime | None = None) -> None:
    """Seats the player. A guest who has a seat already only takes the nickname."""
    state = _locked(race_id, now := now or timezone.now())
    if not state.racer_of(player.pk):
        if state.race.is_quick:
            raise RequestError(Code.FORBIDDEN, Text("The site pairs the players of a quick race."))
        _check_waiting(state, now)
        _seat_player(state, player, now)
    # Anyone may open a quick race, so it has no nicknames.
    if not state.race.is_quick:
        names.give_nickname(nickname, state.race, player)
        push.race_changed(race_id)


@transaction.atomic
def add_bot(*, race_id: int, player: Player, strength: str) -> None:
    """Seats a bot. In a quick race, this ends the search for a rival."""
    state = _locked(race_id, now := timezone.now())
    _check_host(state, player, now)
    state.race.seats.create(number=_free_number(state), bot=strength)
    Race.objects.filter(pk=race_id).update(is_quick=False)
    push.race_changed(race_id)


@transaction.atomic
def remove_bot(*, race_id: int, player: Player, number: int) -> None:
    state = _locked(race_id, now := timezone.now())
    _check_host(state, player, now)
    state.race.seats.filter(number=number).exclude(bot="").delete()
    push.race_changed(race_id)


def start(
    *, race_id: int, player: Player, owner: Owner | None, now: datetime | None = None
) -> None:
    """Starts the race. A second press, which finds it started, is no error."""
    attend(race_id, [player.pk], now)
    state = state_of(race_id, now or timezone.now())
    if state is None:
        raise RequestError(Code.FINISHED, GONE)
    if state.race.starts_at is None or not state.racer_of(player.pk):
        _check_host(state, player, now or timezone.now())
        last = ending.catch_up(state.race.previous_id) if state.race.previous_id else None
        if last and not last.race.settled_at:
            raise RequestError(Code.ILLEGAL, NOT_OVER)
        _start(state, owner, now)


def leave(*, race_id: int, player: Player) -> None:
    """Gives up a seat in a room, calls off a race in its countdown, or else takes last place."""
    with transaction.atomic():
        players = locks.lock_with_players([race_id])
        state = _state(race_id, now := timezone.now())
        race, racer = state.race, state.racer_of(player.pk)
        if racer is None or race.settled_at:
            return
        seat = Seat.objects.filter(pk=racer.seat.pk)
        if race.starts_at is None:
            seat.delete()
            if not race.seats.exclude(player=None).exists():
                race.delete()
        elif now < race.starts_at:
            seat.update(has_left=True)
            ending.call_off(race, now)
        elif (game := racer.seat.game) and not game.is_finished and now < state.ends(now):
            # Whoever stayed longest has walked out on nobody.
            is_last = all(each.has_left for each in state.racers if each is not racer)
            seat.update(has_left=not is_last)
            resign(players[game.player_id], game, now)
            push.game_changed(game.pk)
        push.race_changed(race_id)
    ending.catch_up(race_id)


def attend(race_id: int, player_ids: Collection[int], now: datetime | None = None) -> None:
    """Notes that these players are in the room, if it still waits."""
    now = now or timezone.now()
    room = open_races(now).filter(pk=race_id, starts_at=None, seats__player__in=player_ids)
    if race := room.first() if player_ids else None:
        seats = race.seats.filter(player__in=player_ids)
        is_back = seats.filter(present_until__lte=now).exists()
        with transaction.atomic():
            Race.objects.filter(pk=race_id).update(seen_at=now)
            seats.update(present_until=now + _lease(race))
            if is_back:
                push.race_changed(race_id)


def stop_searching(race_id: int, player_id: int) -> None:
    """Marks a player whose page has closed as away, so that nobody is paired with them."""
    searching = Seat.objects.filter(race=race_id, race__is_quick=True, race__starts_at=None)
    searching.filter(player=player_id).update(present_until=timezone.now())


def find_quick(
    *, player: Player, variant: Variant, address: str, now: datetime | None = None
) -> Race:
    """Pairs the player with whoever waits, or has them wait. Asking again keeps their room."""
    moment = now or timezone.now()
    if own := quick_race_of(player, variant, moment):
        if own.starts_at:
            return own
        attend(own.pk, [player.pk], now)
    alike = {"is_quick": True, "kind": variant.kind, "mode": variant.id}
    waiting = open_races(moment).filter(**alike, starts_at=None)
    others = waiting.filter(seats__present_until__gt=moment, seats__player__is_active=True)
    if room := others.exclude(seats__player=player).order_by("pk").first():
        with starting.preparing(variant) as prepared, transaction.atomic():
            if paired := _pair(room, own, player, address, prepared, now):
                return paired
    with transaction.atomic():
        # Asked again under the lock, as another request of theirs may have found them a race.
        store.lock_player(player.pk)
        if found := quick_race_of(player, variant, moment) or own:
            return found
        return make(
            player=player,
            variant=variant,
            minutes=KINDS[variant.kind].usual_race_minutes,
            address=address,
            is_quick=True,
            now=now,
        )


def start_if_all_are_back(race: Race, owner: Owner | None) -> None:
    now = timezone.now()
    last = state_of(race.previous_id, now) if race.previous_id else None
    if last is None or not last.race.settled_at:
        return
    if (state := state_of(race.pk, now)) and state.phase(now) == Phase.WAITING:
        expected = {racer.seat.player_id for racer in last.racers if not racer.has_left}
        present = state.present(now)
        if len(present) > 1 and expected <= {None, *(racer.seat.player_id for racer in present)}:
            _start(state, owner, None)


def _start(state: RaceState, owner: Owner | None, now: datetime | None) -> None:
    with starting.preparing(variant_of(state.race)) as prepared:
        starting.script_bots(prepared, state, owner)
        with transaction.atomic():
            locks.lock_with_players([state.race.pk])
            state = _state(state.race.pk, now := now or timezone.now())
            if state.race.starts_at:
                return
            seats = [racer.seat for racer in state.present(now)]
            seats = [seat for seat in seats if not seat.bot or seat.pk in prepared.scripts]
            if len(seats) < 2:
                raise RequestError(
                    Code.ILLEGAL, Text("A race needs two. Wait for a friend, or add a bot.")
                )
            starting.begin(state.race, seats, prepared, now)


def _pair(
    room: Race,
    own: Race | None,
    player: Player,
    address: str,
    prepared: starting.Preparation,
    now: datetime | None,
) -> Race | None:
    """Starts the race in `room`, and closes the player's `own`.

    Returns None if either has changed meanwhile, as when two who wait each try to join the other.
    """
    locks.lock_with_players([race.pk for race in (room, own) if race], player.pk)
    latest = quick_race_of(player, variant_of(room), now := now or timezone.now())
    if latest != own or (latest and latest.starts_at):
        return None
    state = state_of(room.pk, now)
    if not state or state.race.starts_at or not state.race.is_quick or not state.present(now):
        return None
    if latest:
        latest.delete()
    _seat_player(state, player, now)
    seats = [racer.seat for racer in state.racers]
    at_one_address = room.address_tag == addresses.tag(address)
    starting.begin(state.race, seats, prepared, now, at_one_address=at_one_address)
    return state.race


def _keep_seat(seat: Seat) -> dict[str, int]:
    """What a seat carries into a rematch: its number and its wins."""
    firsts = list(seat.race.seats.filter(place=1).defer("script"))
    return {"number": seat.number, "earlier_wins": seat.earlier_wins + ([seat] == firsts)}


def _bring_bots(state: RaceState, last: Race) -> None:
    """Seats the last race's bots when the first of its people is back. People come first."""
    seated = {racer.seat.player_id for racer in state.racers}
    expected = set(last.seats.exclude(player=None).values_list("player", flat=True))
    if len(seated & expected) == 1 and None not in seated:
        spare = max(0, limits.SEATS_A_RACE - len(seated | expected))
        for seat in last.seats.exclude(bot="").order_by("number")[:spare]:
            state.race.seats.create(bot=seat.bot, **_keep_seat(seat))


def _locked(race_id: int, now: datetime) -> RaceState:
    locks.lock_races([race_id])
    return _state(race_id, now)


def _state(race_id: int, now: datetime) -> RaceState:
    if state := state_of(race_id, now):
        return state
    raise RequestError(Code.FINISHED, GONE)


def _lease(race: Race) -> timedelta:
    return SEARCH_LAPSES_AFTER if race.is_quick else AWAY_AFTER


def _check_waiting(state: RaceState, now: datetime) -> None:
    if state.has_expired(now):
        raise RequestError(Code.FINISHED, GONE)
    if state.phase(now) != Phase.WAITING:
        raise RequestError(Code.FINISHED, Text("This race has already started."))


def _check_host(state: RaceState, player: Player, now: datetime) -> None:
    _check_waiting(state, now)
    host = state.host(now)
    if host is None or host.seat.player_id != player.pk:
        raise RequestError(Code.FORBIDDEN, Text("Only the maker of this race can do that."))


def _free_number(state: RaceState) -> int:
    """The next seat's number, unless the room is full.

    Numbers only rise, so that the first seat is always the one that came first.
    """
    if len(state.racers) >= limits.SEATS_A_RACE:
        most = limits.SEATS_A_RACE
        raise RequestError(
            Code.FINISHED, Text("This room is full: it has %(most)s seats.", most=most)
        )
    taken = Seat.objects.filter(race__in=series_of(state.race))
    return max(taken.values_list("number", flat=True), default=0) + 1


def _seat_player(state: RaceState, player: Player, now: datetime) -> None:
    race, locked = state.race, store.lock_player(player.pk)
    if locked is None or not policy.may_start_games(locked):
        raise RequestError(Code.FORBIDDEN, BANNED)
    # A search or an offer of a rematch that they walked away from is not held against them.
    unanswered = Q(race__is_quick=True) | Q(race__previous__isnull=False)
    lapsed = player.seats.filter(unanswered, race__starts_at=None, present_until__lte=now)
    joined = open_races_of(player, now).exclude(pk__in=lapsed.values("race"))
    if limits.is_reached(joined, limits.RACES_A_PLAYER):
        reason = Text(
            "You are in %(most)s races already. Leave one first.", most=limits.RACES_A_PLAYER
        )
        raise RequestError(Code.BUSY, reason)
    fields = {"number": _free_number(state)}
    earlier = player.seats.filter(race__in=series_of(race)).select_related("race")
    if before := earlier.order_by("race").last():
        if not before.race.settled_at:
            raise RequestError(Code.FORBIDDEN, NOT_OVER)
        fields = _keep_seat(before)
        for kept in before.race.nicknames.filter(player=player).values("text", "is_imposed"):
            race.nicknames.update_or_create(player=player, defaults=kept)
    seat = race.seats.create(player=player, present_until=now + _lease(race), **fields)
    state.racers.append(Racer(seat, NOT_BEGUN))
    if before and before.race_id == race.previous_id:
        _bring_bots(state, before.race)
    race.seen_at = now
    race.save(update_fields=["seen_at"])
    push.race_changed(race.pk)
