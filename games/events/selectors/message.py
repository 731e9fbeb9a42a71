"""The `event` message, which holds no card, and the tables that pages show under it."""

import threading
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import get_language

from engine.contract import Json
from games.events.selectors.standings import Standings
from games.events.selectors.state import EventState, Phase
from games.kinds import KINDS
from games.kinds.results import Result
from games.races.selectors.state import RaceState

LEADERS_AT_A_TABLE = 3
LEADERS_ON_A_PAGE = 10
ROWS_ON_A_SCREEN = 20
ROWS_UNDER_A_PODIUM = 8
PODIUM_STEPS = 6
"""More than three, for ties."""

_DRAWING = threading.Lock()
"""Or all who ask at the end of a round would draw the tables before any had stored them."""


class Lane(NamedTuple):
    """How far one player has come in a live round."""

    rank: int
    player_id: int
    result: Result


def lanes_of(race: RaceState | None) -> list[Lane]:
    """The racers, the leader first."""
    ranked = zip(race.places(), race.racers, strict=True) if race else ()
    return sorted(Lane(rank, racer.seat.player_id or 0, racer.result) for rank, racer in ranked)


def event_message(
    state: EventState, lanes: list[Lane], player_id: int | None, now: datetime, *, leaders: int
) -> Json:
    """What one viewer is told. Its size doesn't grow with the event's."""
    event, phase, own = state.event, state.phase(now), state.entrant_of(player_id)
    race = state.open_round.race if state.open_round else None
    game = state.games.get(player_id or 0) if own and phase != Phase.COUNTING else None
    lanes = [lane for lane in lanes if lane.player_id in state.names]
    shown = [lane for n, lane in enumerate(lanes) if n < leaders or lane.player_id == player_id]
    return {
        "type": "event",
        "title": event.title,
        "pace": event.pace,
        "status": str(phase),
        "round": state.round_number,
        "now": now.isoformat(),
        "read_at": state.read_at.timestamp(),
        "starts_at": race and race.starts_at and race.starts_at.isoformat(),
        "ends_at": event.due_at.isoformat() if state.open_round and event.due_at else None,
        "game": game and str(game),
        "you": own and own.number,
        "may_start": state.may_start(player_id, now),
        "seats": [_seat(state, lane, player_id) for lane in shown],
    }


def _seat(state: EventState, lane: Lane, player_id: int | None) -> Json:
    name, result = state.names[lane.player_id], lane.result
    return {
        "seat": name.number,
        "rank": lane.rank,
        "name": str(name),
        "you": lane.player_id == player_id,
        "status": str(result.status),
        "home": result.home,
        "hidden": result.hidden,
        "seconds": round(result.seconds, 3) if result.is_won else None,
    }


def standings_message(standings: Standings) -> list[Json]:
    return [
        {
            "place": row.place,
            "number": row.name.number,
            "name": row.name.text,
            "guest": row.name.is_guest,
            "points": row.points,
            "wins": row.wins,
            "rounds": list(row.rounds),
        }
        for row in standings.rows
    ]


def tables_message(state: EventState, *, is_for_screen: bool, is_host: bool = False) -> Json:
    """The room or the standings, as HTML that is the same for every viewer but the host."""
    event, template = state.event, "screen_tables" if is_for_screen else "tables"
    facts = event.code, event.kind, event.is_over, is_host and not is_for_screen
    with _DRAWING:
        return {
            "type": "tables",
            "read_at": state.read_at.timestamp(),
            "html": _render(template, get_language(), state.standings, *facts),
        }


@lru_cache(maxsize=32)
def _render(
    template: str,
    language: str | None,
    standings: Standings,
    code: str,
    kind: str,
    is_over: bool,
    is_host: bool,
) -> str:
    """Remembered, as a whole room asks for the same tables at the same moment."""
    podium = [row for row in standings.rows if is_over and row.place <= 3 and row.points]
    podium = podium[:PODIUM_STEPS]
    rest = standings.rows[len(podium) :]
    context = {
        "standings": standings,
        "numbers": range(1, standings.closed + 1),
        "podium": podium,
        "shown": rest[: ROWS_UNDER_A_PODIUM if podium else ROWS_ON_A_SCREEN],
        "code": code,
        "is_host": is_host,
        "declared": KINDS[kind],
    }
    return render_to_string(f"events/{template}.html", context)
