"""Starts a game on a deal, or returns to the one that is already on it."""

from collections.abc import Container
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from engine.contract import Json, Rules
from engine.registry import rules_for
from games import actions, policy, push
from games.database import store
from games.history.games import PRACTICE_AND_TRAINING, SHARED, in_slot
from games.kinds import KINDS, variant_of
from games.models import Deal, Game, Origin, Player
from games.play.callbacks import ON_START
from games.play.services.confirmation import cost_of_ending
from games.play.services.finish import resign
from games.refusals import BANNED, STILL_PLAYING, Code, RequestError


class WouldEnd(RequestError):
    """Raised when the new game would end these games, which have moves in them."""

    def __init__(self, games: list[Game]) -> None:
        super().__init__(Code.UNCONFIRMED, cost_of_ending(games[0]))
        self.games = games


def start_game(
    *,
    player_id: int,
    deal: Deal,
    origin: Origin,
    may_end: Container[UUID] | None = None,
    resumes: bool = False,
    is_scouted: bool = False,
    now: datetime | None = None,
) -> Game:
    """Starts a game on the deal, and ends those in its slot.

    It returns to one of those instead if that is on the same deal, or if `resumes` is set.
    A page that deals by itself sets `resumes`, so its game is not one that the player asked for.
    Raises `WouldEnd` if one of them has moves and is not in `may_end`. None allows any.
    A number is practice if it `is_scouted`: the player has been shown how it can be played.
    """
    # A setup may list many moves, so they are played before the lock is taken.
    state = _rules_of(deal).start(deal.setup)
    with transaction.atomic():
        player = store.lock_player(player_id)
        if player is None or not policy.may_start_games(player):
            raise RequestError(Code.FORBIDDEN, BANNED)
        now = now or timezone.now()
        if origin in (Origin.DAILY, Origin.CHALLENGE):
            attempt = player.games.filter(deal=deal, origin=origin).first()
            if attempt and not attempt.is_finished:
                return attempt
            if attempt or (policy.sealed_until(deal) or now) <= now:
                origin = Origin.PRACTICE
        elif origin == Origin.NUMBERED:
            tries = policy.tries_at(deal, player)
            if attempt := tries.filter(origin=origin, finished_at=None).first():
                return attempt
            if is_scouted or tries.exists():
                origin = Origin.PRACTICE
        if origin == Origin.PRACTICE:
            check_practice(player, deal.kind, deal.setup)

        replaced = in_slot(player, deal, origin)
        for game in replaced:
            if resumes or _is_same(game.deal, deal, origin):
                return game
        at_stake = [game for game in replaced if game.started_at]
        if may_end is not None and any(game.uuid not in may_end for game in at_stake):
            raise WouldEnd(at_stake)
        for game in replaced:
            resign(player, game, now)
            push.game_changed(game.pk)
        return create_game(player, deal, state, origin, now, asked_for=not resumes)


def check_practice(player: Player | None, kind: str, setup: Json) -> None:
    """Refuses practice whose hints or review would be free help for a game that counts."""
    if KINDS[kind].numbers and policy.is_playing_for_rank(player, setup):
        raise RequestError(Code.FORBIDDEN, STILL_PLAYING)


def _rules_of(deal: Deal) -> Rules[Any]:
    return rules_for(deal.kind, variant_of(deal).revision)


def _is_same(old: Deal, new: Deal, origin: Origin) -> bool:
    """Whether the new deal is the old one asked for again. A shuffle never is."""
    return origin in (Origin.PUZZLE, *PRACTICE_AND_TRAINING) and old.setup == new.setup


def create_game(
    player: Player, deal: Deal, state: Any, origin: Origin, now: datetime, asked_for: bool = True
) -> Game:
    """Stores a new game.

    The caller holds the player's lock. A race's game is timed from `now`, moved in or not.
    """
    if player.is_guest:
        Player.objects.filter(pk=player.pk).update(last_login=now)
    if deal.pk is None:
        deal.save()
    rules = _rules_of(deal)
    game = player.games.create(
        deal=deal,
        kind=deal.kind,
        mode=deal.mode,
        origin=origin,
        revision=rules.revision,
        signed_in=not player.is_guest,
        asked_for=asked_for,
        snapshot=rules.dump(state),
        score=rules.score(state),
        moves=rules.count_moves(state, 0),
        created_at=now,
        started_at=now if origin == Origin.RACE else None,
        deadline=policy.sealed_until(deal) if origin in SHARED else None,
        open_until=now.timestamp(),
    )
    game.steps.create(version=0, depth=0, action=actions.DEAL, at=now, snapshot=game.snapshot)
    if tell := ON_START.get(origin):
        tell(game)
    return game
