"""A race's one address, which shows its room, its table, its tables or its results."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.text import Text
from games import limits, policy
from games.deals import pars
from games.kinds import KINDS, variant_of
from games.models import Race, Strength
from games.play.selectors import board
from games.races.selectors.message import race_message, table_message
from games.races.selectors.ratings import MOVES_TO_BE_RATED
from games.races.selectors.replay import count_frames, frames_of
from games.races.selectors.state import Phase, Racer, RaceState, current_room
from games.races.services import ending, rooms
from games.refusals import SEALED, Code, RequestError
from games.web import visitor
from games.web.long_reads import long_read


def find_race(code: str) -> Race:
    if race := Race.objects.filter(code=code, round=None).first():
        return race
    raise RequestError(Code.MISSING, rooms.GONE)


def visit(request: HttpRequest, race: Race) -> tuple[RaceState, Racer | None]:
    """Notes that the visitor is present. Returns the race, and their own seat in it."""
    player = visitor.player(request)
    if player and race.starts_at is None:
        rooms.attend(race.pk, [player.pk])
    if (state := ending.catch_up(race.pk)) is None:
        raise Http404
    return state, state.racer_of(player.pk if player else None)


def race_context(state: RaceState, own: Racer | None) -> dict[str, Any]:
    race = state.race
    return {
        "race": race,
        "own": own,
        "message": race_message(state, own, timezone.now()),
        "variant": variant_of(race),
        "moves_to_be_rated": MOVES_TO_BE_RATED,
        "kind": race.kind,
        "declared": KINDS[race.kind],
    }


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    state, own = visit(request, find_race(code))
    context = race_context(state, own)
    phase, viewer = context["message"]["status"], visitor.player(request)
    context["may_follow"] = policy.may_follow_rematches(viewer, state.race)
    if context["may_follow"] and "results" not in request.GET:
        room = current_room(state.race, viewer, timezone.now())
        if room and room.pk > state.race.pk:
            return redirect(room)
    if phase == Phase.WAITING:
        context |= {"strengths": Strength.choices, "seats_a_race": limits.SEATS_A_RACE}
        context["invites_first"] = own and own.seat.number == 1 and not state.race.previous_id
        return render(
            request, "races/search.html" if state.race.is_quick else "races/room.html", context
        )
    if state.race.starts_at is None:
        raise RequestError(Code.MISSING, rooms.GONE)
    if state.race.is_called_off:
        return render(request, "races/called_off.html", context)
    if phase == Phase.OVER:
        rows = zip(state.racers, context["message"]["seats"], strict=True)
        context["rows"] = sorted(rows, key=lambda row: row[1]["place"])
        firsts = [racer for racer in state.racers if racer.seat.place == 1 and not racer.has_left]
        context["has_a_win"] = any(racer.result.is_won for racer in state.racers)
        context["leader"] = firsts[0] if len(firsts) == 1 else None
        if (deal := state.race.deal) and not policy.is_sealed(deal):
            with suppress(RequestError):
                pars.search(deal, visitor.solver_owner(request))
            context["par"] = deal.par
        return render(request, "races/results.html", context)
    if own is None or own.seat.game is None or not own.is_playing:
        context["shows_tables"] = policy.may_see_tables(state.race, is_racing=False)
        return render(request, "races/watch.html", context)
    if phase == Phase.RUNNING:
        context |= {"game": own.seat.game, "board": board(own.seat.game)}
    return render(request, [f"{state.race.kind}/table.html", "table/table.html"], context)


@require_safe
@never_cache
def state_json(request: HttpRequest, code: str) -> HttpResponse:
    limits.STATE_READS.spend(visitor.address(request))
    state, own = visit(request, find_race(code))
    message = race_message(state, own, timezone.now())
    is_racing = own is not None and own.is_playing
    is_shown = "tables" in request.GET and message["status"] == Phase.RUNNING
    if is_shown and policy.may_see_tables(state.race, is_racing=is_racing):
        message["tables"] = [table_message(state, racer) for racer in state.racers]
    return JsonResponse(message)


@require_safe
def replay_json(request: HttpRequest, code: str, number: int) -> HttpResponse:
    race = find_race(code)
    if race.settled_at is None:
        raise RequestError(Code.FORBIDDEN, Text("This game opens when its race ends."))
    if not policy.may_replay_race(visitor.player(request), race):
        raise RequestError(Code.FORBIDDEN, SEALED)
    seat = get_object_or_404(race.seats, number=number, place__isnull=False)
    with long_read(visitor.address(request), count_frames(seat)):
        return JsonResponse({"frames": frames_of(race, seat)})
