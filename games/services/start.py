"""Starts a game on a deal."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from engine.registry import GAMES
from engine.text import Text
from games import actions, policy, push
from games.models import Deal, Game, Origin, Player
from games.refusals import Code, Refused
from games.services import store
from games.services.finish import resign


@transaction.atomic
def start_game(*, player_id: int, deal: Deal, origin: Origin, now: datetime | None = None) -> Game:
    """Ends the player's unfinished games of that kind. A daily already begun is resumed."""
    player = store.lock_player(player_id)
    if player is None or not policy.may_start_games(player):
        raise Refused(Code.FORBIDDEN, Text("You are banned from this site."))
    if origin == Origin.DAILY and (
        attempt := player.games.filter(deal=deal, origin=origin).first()
    ):
        if attempt.is_finished:
            raise Refused(Code.FINISHED, Text("You have had your attempt at today’s deal."))
        return attempt

    now = now or timezone.now()
    for abandoned in player.games.filter(finished_at=None):
        if abandoned.kind == deal.kind:
            resign(player, abandoned, now)
            push.game_changed(abandoned.pk)
    if deal.pk is None:
        deal.save()
    rules = GAMES[deal.kind]
    state = rules.start(deal.setup)
    game = player.games.create(
        deal=deal,
        kind=deal.kind,
        mode=deal.mode,
        origin=origin,
        revision=rules.revision,
        signed_in=not player.is_guest,
        snapshot=rules.dump(state),
        score=rules.score(state),
        moves=rules.count_moves(state, 0),
        created_at=now,
        open_until=now.timestamp(),
    )
    game.steps.create(version=0, depth=0, action=actions.DEAL, at=now, snapshot=game.snapshot)
    if player.is_guest:
        Player.objects.filter(pk=player.pk).update(last_login=now)
    return game
