"""The table, where a game is played."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import select_template
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import policy, sessions
from games.daily import selectors as daily
from games.deals import numbers, pars
from games.deals.levels import grade_deal
from games.history.games import finished, unfinished
from games.kinds import KINDS, home_kind, variant_of
from games.kinds.base import Kind
from games.lessons.progress import guided_deal
from games.models import Challenge, Game, Level, Origin
from games.play.selectors import board
from games.play.services import confirmation
from games.races.views.race import race_context, visit
from games.refusals import RequestError
from games.stats.selectors import figures
from games.stats.selectors.leaderboards import ranks_earned
from games.training import views as training
from games.web import visitor
from games.web.access import closed, find_game, game_for


@require_safe
@never_cache
def play(request: HttpRequest, kind: str | None = None) -> HttpResponse:
    """The visitor's latest game of a kind, or a page that starts one."""
    declared = KINDS[kind] if kind else home_kind()
    if not declared.is_shuffled:
        raise Http404
    player = visitor.player(request)
    games = unfinished(player).exclude(origin=Origin.TRAINING) if player else Game.objects.none()
    # A round is dealt to every entrant, and is opened from its event.
    games = games.exclude(origin=Origin.CHALLENGE, asked_for=False, started_at=None)
    game = games.filter(deal__kind=declared.id).first()
    if game and game.origin == Origin.RACE and policy.owns(player, game):
        return redirect(game.seat.race)
    if game and policy.owns(player, game):
        return _render_table(request, game)
    if sessions.is_banned(request.session):
        return render(request, "account/account_inactive.html")
    return _render(request, declared, {"variant": declared.variants[0]})


@require_safe
@never_cache
def table(request: HttpRequest, uuid: UUID) -> HttpResponse:
    game, viewer = find_game(uuid), visitor.player(request)
    is_live_round = game.origin == Origin.RACE and policy.round_of(game)
    if policy.may_play(viewer, game) and not is_live_round:
        return _render_table(request, game)
    if policy.owns(viewer, game):
        return redirect(game.seat.race)
    if policy.may_replay(viewer, game):
        return redirect("replay" if game.is_finished else "watch", uuid)
    raise closed(request, game)


@require_safe
@never_cache
def result(request: HttpRequest, uuid: UUID) -> HttpResponse:
    """The panel that the table shows when its game ends."""
    game = game_for(
        request, uuid, lambda viewer, it: policy.may_play(viewer, it) and it.is_finished
    )
    if game.is_training:
        return render(
            request, "training/result.html", {"game": game} | training.game_context(request, game)
        )
    if round := policy.round_of(game):
        return render(request, "events/result.html", {"game": game, "round": round})
    variant = variant_of(game)
    grade_deal(game, visitor.solver_owner(request))
    has_par = KINDS[game.kind].has_par and policy.may_export(game.player, game)
    if has_par:
        with suppress(RequestError):
            pars.settle(game, visitor.solver_owner(request))
    context = {
        "game": game,
        "variant": variant,
        "par": game.deal.par if has_par else None,
        "records": game.records if policy.may_set_records(game) else [],
        "balance": figures.balance_with(game),
        "is_unranked": game.origin in policy.UNRANKED_SHUFFLES,
        "ranks": ranks_earned(game) if game.started_at and game.origin != Origin.DAILY else [],
        "may_study": policy.may_study(game.player, game),
        "may_challenge": policy.may_challenge_with(game.player, game),
        "challenge": Challenge.objects.filter(deal=game.deal).first()
        if game.deal.sealed_until
        else None,
        "declared": KINDS[game.kind],
        "place": daily.place_of(game),
    }
    if game.origin == Origin.RACE:
        context |= race_context(*visit(request, game.seat.race))
        return render(request, "races/result.html", context)
    return render(request, [f"{game.kind}/result.html", "table/result.html"], context)


def _render_table(request: HttpRequest, game: Game) -> HttpResponse:
    if game.is_training:
        shown = {"game": game, "board": board(game), "declared": KINDS[game.kind]}
        shown["table"] = select_template(_tables(game.kind))
        return render(request, "training/table.html", shown | training.game_context(request, game))
    if game.deal.number and not game.deal.level:
        numbers.survey(game.deal, visitor.solver_owner(request))
    is_newcomer = game.version == 0 and not finished(game.player).filter(kind=game.kind).exists()
    context = {"game": game, "board": board(game), "is_newcomer": is_newcomer}
    context["guided"] = guided_deal(request, KINDS[game.kind]) if is_newcomer else None
    context["variant"] = variant_of(game)
    context["balance"] = figures.balance_with(game)
    context["is_unranked"] = game.origin in policy.UNRANKED_SHUFFLES
    context["asks_before_help"] = confirmation.is_rank_at_stake(game)
    context["round"] = policy.round_of(game)
    if game.deal.number and game.version == 0:
        is_winnable = game.deal.level not in ("", Level.UNWINNABLE)
        context["has_number_notice"] = game.is_practice or not is_winnable
    context["has_watch_switch"] = game.watch_code or policy.may_share_live(game.player, game)
    if game.origin == Origin.RACE:
        context |= race_context(*visit(request, game.seat.race))
    return _render(request, KINDS[game.kind], context)


def _render(request: HttpRequest, kind: Kind, context: dict[str, Any]) -> HttpResponse:
    context |= {"kind": kind.id, "declared": kind}
    is_own_page = request.path_info in (kind.url, reverse("play", args=[kind.id]))
    # A newcomer is sent on from the game's page to their first game, and the words go with them.
    is_first_table = (
        context.get("is_newcomer") and context["game"].origin in policy.PRIVATE_SHUFFLES
    )
    context["is_introduced"] = is_own_page or is_first_table
    return render(request, _tables(kind.id), context)


def _tables(kind: str) -> list[str]:
    return [f"{kind}/table.html", "table/table.html"]
