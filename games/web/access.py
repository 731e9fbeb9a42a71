"""Fetches a game for a view, or refuses with the reason that the policy had."""

from collections.abc import Callable
from uuid import UUID

from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from engine.text import Text
from games import policy, sessions
from games.models import Chore, Game, Origin, Player, Task
from games.refusals import BANNED, Code, RequestError
from games.web import scouting, visitor


def find_game(uuid: UUID) -> Game:
    """The game with this id, or a 404. Those of a player who is being deleted count as gone."""
    kept = ~Exists(Chore.objects.filter(task=Task.DEPART, player=OuterRef("player"), heir=None))
    return get_object_or_404(Game.objects.select_related("deal", "player"), kept, uuid=uuid)


def game_for(request: HttpRequest, uuid: UUID, may: Callable[[Player | None, Game], bool]) -> Game:
    game, viewer = find_game(uuid), visitor.player(request)
    if may(viewer, game):
        return game
    raise closed(request, game)


def game_to_study(
    request: HttpRequest, uuid: UUID, may: Callable[[Player | None, Game], bool]
) -> Game:
    """Like `game_for`, for a page that shows the game's moves or the solver's."""
    game = game_for(request, uuid, may)
    scouting.admit_to(request, game)
    return game


def closed(request: HttpRequest, game: Game) -> RequestError:
    viewer = visitor.player(request)
    if sessions.is_banned(request.session):
        reason = BANNED
    elif policy.is_sealed(game.deal):
        reason = _why_sealed(viewer, game)
    elif game.is_training and game.is_finished:
        reason = Text("A training game has a replay, and no more.")
    elif not game.is_finished and policy.may_watch(viewer, game):
        reason = Text("This opens once the game is finished.")
    else:
        reason = Text(
            "Only its player can open this game. If it is yours, sign in; if it is a "
            "friend’s, ask them for a link to watch it."
        )
    return RequestError(Code.FORBIDDEN, reason)


def _why_sealed(viewer: Player | None, game: Game) -> Text:
    if game.deal.day == policy.today():
        return Text("Today’s daily deal stays closed until the day ends, so that nobody peeks.")
    if policy.round_of(game):
        return Text("This game opens when its round closes.")
    if game.origin == Origin.RACE and game.deadline == game.deal.sealed_until:
        return Text("This game opens when its race ends.")
    if policy.passes_seal(viewer, game):
        return Text("This opens when the challenge closes, as others may still play its deal.")
    return Text("This game opens once you have played its challenge, or when that closes.")
