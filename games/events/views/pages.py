"""An event's one address, its projector's page, and its results."""

from typing import Any

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils import formats, timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import limits, policy
from games.events.forms import SEPARATORS, CsvFilter
from games.events.selectors import message as messages
from games.events.selectors.standings import names_of, placings_of
from games.events.selectors.state import EventState, Phase, games_of, seat_in, state_at
from games.events.services import rounds
from games.kinds import KINDS, variant_of
from games.kinds.measures import on_one_deal
from games.models import Event, Game, Seat
from games.play.selectors import board
from games.races.selectors import state as races
from games.web import visitor
from games.web.clubs import OutsiderError, signs_in_first
from games.web.downloads import spreadsheet
from games.web.forms import cleaned


def find_event(request: HttpRequest, code: str) -> Event:
    limits.STATE_READS.spend(visitor.address(request))
    event = get_object_or_404(Event, code=code)
    if not policy.may_see_event(visitor.player(request), event):
        raise OutsiderError
    return event


def _visit(request: HttpRequest, event: Event) -> tuple[EventState, int | None]:
    """Notes that the host is present, if it is they. Returns the event, and the visitor's id."""
    if (state := rounds.catch_up(event.pk)) is None:
        raise Http404
    player = visitor.player(request)
    if player and player.pk == state.event.host_id:
        rounds.note_host(state.event, state.read_at)
    return state, player.pk if player else None


def _context(state: EventState, player_id: int | None) -> dict[str, Any]:
    """The lanes are left to the socket, as a whole room loads its pages at once."""
    event = state.event
    return {
        "event": event,
        "round": state.open_round,
        "message": messages.event_message(state, [], player_id, timezone.now(), leaders=0),
        "is_host": state.is_host(player_id),
        "variant": variant_of(event),
        "kind": event.kind,
        "declared": KINDS[event.kind],
    }


def _open_game(state: EventState, player_id: int | None) -> Game | None:
    if state.open_round is None or state.entrant_of(player_id) is None:
        return None
    return games_of(state.open_round).filter(player=player_id).first()


@require_safe
@never_cache
@signs_in_first
def page(request: HttpRequest, code: str) -> HttpResponse:
    event, now = find_event(request, code), timezone.now()
    if seat := seat_in(event, visitor.player(request), now):
        return _table(request, state_at(event, seat, now), seat)
    state, player_id = _visit(request, event)
    event, game, context = state.event, _open_game(state, player_id), _context(state, player_id)
    # The round may have begun between the two reads.
    if game and (seat := seat_in(event, visitor.player(request), now)):
        return _table(request, state, seat)
    name, standings = state.names.get(player_id or 0), state.standings
    context |= {
        "tables": messages.tables_message(state, is_for_screen=False, is_host=context["is_host"])[
            "html"
        ],
        "standings": standings,
        "host": event.host if event.host and policy.is_public(event.host) else None,
        "own_game": game,
        "own_row": next((row for row in standings.rows if row.name == name), None),
        "own_placing": next((each for each in standings.latest if each.name == name), None),
        "is_removed": player_id and event.entrants.filter(player=player_id, is_removed=True),
        "order": on_one_deal(KINDS[event.kind]).explanation,
        "limits": limits,
        "separator": _usual_separator(),
    }
    return render(request, "events/page.html", context)


def _table(request: HttpRequest, state: EventState, seat: Seat) -> HttpResponse:
    context = _context(state, seat.player_id)
    context["race"] = seat.race
    if seat.game and context["message"]["status"] == Phase.RUNNING:
        context |= {"game": seat.game, "board": board(seat.game)}
    return render(request, [f"{state.event.kind}/table.html", "table/table.html"], context)


@require_safe
@never_cache
@signs_in_first
def screen(request: HttpRequest, code: str) -> HttpResponse:
    state, player_id = _visit(request, find_event(request, code))
    context = _context(state, player_id) | {
        "tables": messages.tables_message(state, is_for_screen=True)["html"],
        "link": request.build_absolute_uri(state.event.get_absolute_url()),
    }
    return render(request, "events/screen.html", context)


@require_safe
@never_cache
@signs_in_first
def round_page(request: HttpRequest, code: str, number: int) -> HttpResponse:
    state, player_id = _visit(request, find_event(request, code))
    if not 1 <= number <= state.standings.closed:
        raise Http404
    event = state.event
    names = names_of(event, event.entrants.select_related("player"))
    context = _context(state, player_id) | {
        "number": number,
        "numbers": range(1, state.standings.closed + 1),
        "placings": placings_of(event, number, names),
    }
    return render(request, "events/round.html", context)


@require_safe
@never_cache
def state_json(request: HttpRequest, code: str) -> HttpResponse:
    state, player_id = _visit(request, find_event(request, code))
    has_tables, now = "tables" in request.GET, timezone.now()
    leaders = messages.LEADERS_ON_A_PAGE if has_tables else messages.LEADERS_AT_A_TABLE
    message = messages.event_message(state, _lanes(state), player_id, now, leaders=leaders)
    message["standings"] = messages.standings_message(state.standings)
    if has_tables:
        message["tables"] = [
            messages.tables_message(
                state, is_for_screen="screen" in request.GET, is_host=state.is_host(player_id)
            )
        ]
    return JsonResponse(message)


def _lanes(state: EventState) -> list[messages.Lane]:
    """Kept for a second, as a room whose network blocks sockets asks all the time."""
    if not (race_id := state.open_round and state.open_round.race_id):
        return []
    lanes = cache.get_or_set(
        f"lanes:{race_id}", lambda: messages.lanes_of(races.state_of(race_id, state.read_at)), 1
    )
    return lanes or []


@require_safe
@never_cache
def results_csv(request: HttpRequest, code: str) -> HttpResponseBase:
    separator = cleaned(CsvFilter(request.GET))["separator"] or _usual_separator()
    standings = _visit(request, find_event(request, code))[0].standings
    numbered = (f"round {number}" for number in range(1, standings.closed + 1))
    header = ("place", "name", "points", *numbered, "wins", "guest")
    rows = (
        (row.place, row.name.text, row.points, *row.rounds, row.wins, int(row.name.is_guest))
        for row in standings.rows
    )
    return spreadsheet([header, *rows], "results.csv", SEPARATORS[separator])


def _usual_separator() -> str:
    """Where the comma is the decimal mark, spreadsheets part their columns with a semicolon."""
    return "semicolon" if formats.get_format("DECIMAL_SEPARATOR") == "," else "comma"
