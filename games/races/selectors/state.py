"""How a race stands, which follows from its rows and the clock."""

from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from django.db.models import F, Q, QuerySet

from engine.contract import Json, Rules
from engine.registry import rules_for
from games import actions, limits
from games.kinds import KINDS, variant_of, winnable_variants
from games.kinds.base import Variant
from games.kinds.results import Result, order, places
from games.models import Game, Player, Race, Rating, Seat, Status
from games.names import with_names

NOT_BEGUN = Result(Status.PLAYING, 0, 0, 0, 0)


class Phase(StrEnum):
    WAITING = "waiting"
    COUNTING = "counting"
    RUNNING = "running"
    OVER = "over"


@dataclass(eq=False)
class Racer:
    seat: Seat
    result: Result
    """So far."""
    version: int = 0
    picture: Json | None = None
    """What a person's table shows. A bot's comes from `RaceState.picture_of`."""
    rating: Rating | None = None

    @property
    def is_playing(self) -> bool:
        return self.result.status == Status.PLAYING

    @property
    def has_left(self) -> bool:
        """Whether they left, or were banned or deleted before the race was settled."""
        seat = self.seat
        return seat.has_left or not (seat.place or seat.bot or _can_play(seat))


@dataclass
class RaceState:
    race: Race
    racers: list[Racer]
    rematch: "RaceState | None" = None
    _bot_positions: dict[int, tuple[int, Any]] = field(default_factory=dict)

    def phase(self, now: datetime) -> Phase:
        race = self.race
        if race.settled_at or self.has_expired(now):
            return Phase.OVER
        if race.starts_at is None:
            return Phase.WAITING
        return Phase.COUNTING if now < race.starts_at else Phase.RUNNING

    def has_expired(self, now: datetime) -> bool:
        return self.race.starts_at is None and self.race.seen_at <= _idle_since(now)

    def racer_of(self, player_id: int | None) -> Racer | None:
        own = (racer for racer in self.racers if racer.seat.player_id == player_id)
        return next(own, None) if player_id else None

    def present(self, now: datetime) -> list[Racer]:
        """Who is in a room that waits: the bots, and the people who have not gone away."""
        return [
            racer
            for racer in self.racers
            if racer.seat.bot or (_can_play(racer.seat) and racer.seat.present_until > now)
        ]

    def host(self, now: datetime) -> Racer | None:
        """The race's maker, or while they are away whoever came next."""
        return next((racer for racer in self.present(now) if not racer.seat.bot), None)

    def ends(self, now: datetime) -> datetime:
        """When the last person finished, or else the time limit."""
        race, people = self.race, [racer for racer in self.racers if not racer.seat.bot]
        assert race.starts_at is not None and race.ends_at is not None
        if any(racer.is_playing and _can_play(racer.seat) for racer in people):
            return race.ends_at
        games = [racer.seat.game for racer in people if racer.seat.game]
        times = [game.finished_at for game in games if game.finished_at]
        is_whole = len(times) == len(people)
        return max(race.starts_at, min(max(times) if is_whole else now, race.ends_at))

    def move_bots(self, now: datetime) -> bool:
        """Brings the bots up to this moment. Returns whether any moved."""
        race, moved = self.race, False
        if race.starts_at is None or race.ends_at is None or race.settled_at:
            return False
        elapsed = (min(now, race.ends_at) - race.starts_at).total_seconds()
        for racer in (racer for racer in self.racers if racer.seat.bot):
            script = racer.seat.script
            made = bisect_right(script, elapsed, key=lambda step: step[0])
            if made and made != racer.version:
                second, action, home, hidden = script[made - 1]
                is_resigned = action == actions.RESIGN
                status = Status.LOST if is_resigned else Status.WON
                status = status if made == len(script) else Status.PLAYING
                racer.result = Result(status, home, hidden, made - is_resigned, second)
                racer.version, moved = made, True
        return moved

    def show(self, boards: dict[int, Json]) -> None:
        """Takes in boards that were pushed, by game's id, unless what was read is newer."""
        for racer in self.racers if not self.race.settled_at else ():
            board = boards.get(racer.seat.game_id or 0)
            if board and board["version"] > racer.version:
                home, hidden = progress_in(board["kind"], board["view"])
                racer.result = Result(
                    board["status"], home, hidden, board["moves"], board["seconds"]
                )
                racer.version = board["version"]
                racer.picture = {"view": board["view"], "notes": board["notes"]}

    def places(self) -> list[int]:
        """The places if the race ended now. Those who have left come last."""
        return places(
            [
                (1,) if racer.has_left else (0, *order(racer.result, by_time=True))
                for racer in self.racers
            ]
        )

    def picture_of(self, racer: Racer) -> Json | None:
        if not racer.seat.bot or self.race.deal is None:
            return racer.picture
        rules, number = rules_of(self.race), racer.seat.number
        made, state = self._bot_positions.get(number) or (0, rules.start(self.race.deal.setup))
        for _, move, *_ in racer.seat.script[made : racer.result.moves]:
            state = rules.apply(state, move)
        self._bot_positions[number] = racer.result.moves, state
        return _picture(rules, state)


def rules_of(race: Race) -> Rules[Any]:
    return rules_for(race.kind, variant_of(race).revision)


def state_of(race_id: int, now: datetime) -> RaceState | None:
    """How the race stands, or None if it has been dropped."""
    race = Race.objects.select_related("deal", "rematch").filter(pk=race_id).first()
    if race is None:
        return None
    read = race.seats.select_related("player", "game", "rating_change").order_by("number")
    seats = list(with_names(read))
    state = RaceState(race, [_racer(race, seat) for seat in seats])
    state.move_bots(now)
    if race.is_quick and not race.settled_at:
        player_ids = [seat.player_id for seat in seats]
        for rating in Rating.objects.filter(player__in=player_ids, kind=race.kind, mode=race.mode):
            if racer := state.racer_of(rating.player_id):
                racer.rating = rating
    if rematch := getattr(race, "rematch", None):
        waiting = rematch.seats.select_related("player").defer("script").order_by("number")
        state.rematch = RaceState(rematch, [Racer(seat, NOT_BEGUN) for seat in with_names(waiting)])
    return state


def open_races(now: datetime) -> QuerySet[Race]:
    is_alive = Q(ends_at__gt=now) | Q(starts_at=None, seen_at__gt=_idle_since(now))
    return Race.objects.filter(is_alive, settled_at=None)


def expired_rooms(now: datetime) -> QuerySet[Race]:
    return Race.objects.filter(settled_at=None, starts_at=None, seen_at__lte=_idle_since(now))


def series_of(race: Race) -> QuerySet[Race]:
    """A first race and all its rematches, in order."""
    first = race.series or race.pk
    return Race.objects.filter(Q(pk=first) | Q(series=first)).order_by("pk")


def current_room(race: Race, viewer: Player | None, now: datetime) -> Race | None:
    """The race of the series in which the viewer sits, else that under way, else the next."""
    current = series_of(race) & open_races(now)
    return (current.filter(seats__player=viewer).last() if viewer else None) or current.first()


def open_races_of(player: Player, now: datetime) -> QuerySet[Race]:
    """The races in which the player is waiting, or has a game to finish. No event's."""
    seats = player.seats.filter(race__in=open_races(now), game__finished_at=None)
    return Race.objects.filter(pk__in=seats.values("race"), round=None).order_by("-created_at")


def quick_race_of(player: Player, variant: Variant, now: datetime) -> Race | None:
    """The quick race that the player has to finish, or else the one in which they wait."""
    own = open_races_of(player, now).filter(is_quick=True, kind=variant.kind, mode=variant.id)
    return own.order_by(F("starts_at").asc(nulls_last=True)).first()


def quick_races_under_way(now: datetime, most: int) -> list[RaceState]:
    races = open_races(now).filter(is_quick=True, starts_at__isnull=False).order_by("-starts_at")
    states = (state_of(pk, now) for pk in races.values_list("pk", flat=True)[:most])
    return [state for state in states if state]


def variants_searched(now: datetime, but_for: Player | None) -> list[Variant]:
    """The variants in which someone is waiting for a quick race."""
    rooms = open_races(now).filter(is_quick=True, starts_at=None)
    seats = Seat.objects.filter(race__in=rooms, present_until__gt=now, player__is_active=True)
    modes = set(seats.exclude(player=but_for).values_list("race__mode", flat=True))
    return [variant for variant in winnable_variants() if variant.id in modes]


def progress_in(kind: str, view: Json) -> tuple[int, int]:
    progress = KINDS[kind].progress
    return progress(view) if progress else (0, 0)


def _idle_since(now: datetime) -> datetime:
    return now - timedelta(minutes=limits.IDLE_ROOM_MINUTES)


def _can_play(seat: Seat) -> bool:
    """Whether the seat still has a player who is not banned.

    It has none once they are deleted, or sign in to an account with its own seat.
    """
    return seat.player is not None and seat.player.is_active


def _picture(rules: Rules[Any], state: Any) -> Json:
    return {"view": rules.view(state), "notes": rules.notes(state)}


def _racer(race: Race, seat: Seat) -> Racer:
    if seat.result:
        return Racer(seat, Result(*seat.result))
    if race.deal is None:
        return Racer(seat, NOT_BEGUN)
    game: Game | None = seat.game
    rules = game.rules if game else rules_of(race)
    picture = _picture(rules, rules.load(game.snapshot) if game else rules.start(race.deal.setup))
    home, hidden = progress_in(race.kind, picture["view"])
    if game is None:
        status = Status.PLAYING if seat.bot and not race.settled_at else Status.LOST
        return Racer(seat, Result(status, home, hidden, 0, 0), picture=picture)
    result = Result(game.status, home, hidden, game.moves, game.seconds)
    return Racer(seat, result, game.version, picture)
