"""The `race` message, which holds no card, and the `table` message, for those who may watch."""

from datetime import datetime

from engine.contract import Json
from games import policy
from games.names import seat_name
from games.races.selectors.ratings import FIRST_POINTS, is_provisional
from games.races.selectors.state import Phase, Racer, RaceState


def race_message(state: RaceState, own: Racer | None, now: datetime) -> Json:
    return seen_from(own, public_message(state, now), state, now)


def seen_from(own: Racer | None, public: Json, state: RaceState, now: datetime) -> Json:
    """The spectators' message, with what only this racer is told."""
    if own is None:
        return public
    game = own.seat.game if public["status"] in (Phase.RUNNING, Phase.OVER) else None
    return public | {
        "game": game and str(game.uuid),
        "seats": [seat | {"you": seat["seat"] == own.seat.number} for seat in public["seats"]],
        "rematch": _rematch(state.rematch, own, now),
    }


def public_message(state: RaceState, now: datetime) -> Json:
    race, phase = state.race, state.phase(now)
    present = state.present(now) if phase == Phase.WAITING else state.racers
    host = state.host(now) if phase == Phase.WAITING and not race.is_quick else None
    return {
        "type": "race",
        "status": str(phase),
        "rated": race.rated,
        "now": now.isoformat(),
        "starts_at": race.starts_at and race.starts_at.isoformat(),
        "ends_at": race.ends_at and race.ends_at.isoformat(),
        "game": None,
        "seats": [
            _seat(state, racer, place)
            | {"you": False, "host": racer is host, "away": racer not in present}
            for racer, place in zip(state.racers, state.places(), strict=True)
        ],
        "rematch": None,
    }


def table_message(state: RaceState, racer: Racer) -> Json:
    return {"type": "table", "seat": racer.seat.number, **(state.picture_of(racer) or {})}


def _seat(state: RaceState, racer: Racer, place: int) -> Json:
    seat, result = racer.seat, racer.result
    is_first = seat.place == 1 and [each.seat.place for each in state.racers].count(1) == 1
    return {
        "seat": seat.number,
        "name": seat_name(seat),
        "bot": bool(seat.bot),
        "status": str(result.status),
        "home": result.home,
        "hidden": result.hidden,
        "moves": result.moves,
        "seconds": None if racer.is_playing else round(result.seconds, 3),
        # Nobody can overtake a win.
        "place": seat.place or (place if result.is_won and not racer.has_left else None),
        "left": racer.has_left,
        "wins": seat.earlier_wins + is_first,
        "rating": _rating(racer) if state.race.rated else None,
    }


def _rating(racer: Racer) -> Json | None:
    seat = racer.seat
    if seat.player is None or not policy.is_public(seat.player):
        return None
    change = getattr(seat, "rating_change", None)
    rating = change or racer.rating
    return {
        "points": rating.points if rating else FIRST_POINTS,
        "provisional": is_provisional(rating.races if rating else 0),
        "change": change and change.change,
    }


def _rematch(rematch: RaceState | None, own: Racer, now: datetime) -> Json | None:
    if rematch is None or rematch.phase(now) != Phase.WAITING:
        return None
    waiting = [racer.seat for racer in rematch.present(now) if not racer.seat.bot]
    return {
        "waiting": [seat_name(seat) for seat in waiting if seat.player_id != own.seat.player_id]
    }
