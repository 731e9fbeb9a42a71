"""What a player is asked before a game ends, or a ranked one becomes assisted."""

from django.db.models import F

from engine.play.steps import ENDS_PRACTICE
from engine.text import Text
from games import actions, policy
from games.actions import Ask, Request
from games.history.games import PRACTICE_AND_TRAINING
from games.models import Game, Origin, Standing, Status
from games.refusals import Code, RequestError
from games.stats.selectors import figures

_NEVER_RANKED = (*policy.UNRANKED_SHUFFLES, *PRACTICE_AND_TRAINING)
_CAUSES = {
    actions.HINT: Text("A hint is help."),
    actions.CHECK: Text("Asking the solver is help."),
    actions.UNDO: Text("That move showed you a new card, so taking it back is help."),
    actions.RESTART: Text("Your moves showed you new cards, so taking them back is help."),
}


def is_rank_at_stake(game: Game) -> bool:
    """Whether the table should ask before help.

    Rankings mean nothing yet to a player with no ranked win, unless this is their one attempt.
    """
    if game.is_finished or game.assisted or game.origin in _NEVER_RANKED:
        return False
    if not policy.is_ordinary(game):
        return True
    wins = game.player.games.filter(status=Status.WON, standing=Standing.GOOD)
    wins = wins.exclude(origin__in=_NEVER_RANKED).exclude(deadline__lte=F("finished_at"))
    return wins.exists()


def before_help(game: Game, request: Request) -> None:
    if game.is_training:
        if request.ask != Ask.NEVER and game.attempt.is_at_stake:
            question = Text("With help, this position counts as a miss.")
            raise RequestError(Code.UNCONFIRMED, question, game.version)
    elif request.ask == Ask.BEFORE_ENDING_OR_HELP and not game.assisted and not game.is_practice:
        question = Text(
            "%(cause)s The game then counts as assisted: it stays in your stats, "
            "but ranks apart from games played without help.",
            cause=_CAUSES[request.action],
        )
        raise RequestError(Code.UNCONFIRMED, question, game.version)


def before_resigning(game: Game, request: Request) -> None:
    if request.ask != Ask.NEVER:
        raise RequestError(Code.UNCONFIRMED, cost_of_ending(game), game.version)


def cost_of_ending(game: Game) -> Text:
    if game.is_practice:
        return ENDS_PRACTICE
    if game.is_training:
        if game.started_at and game.attempt.is_at_stake:
            return Text("The position that you have started will count as a miss.")
        return Text("This ends your training game.")
    if game.origin == Origin.DAILY:
        return Text("This ends your one attempt at the daily deal.")
    if policy.round_of(game):
        return Text("This ends your round. You will be placed by how far you have come.")
    if game.origin == Origin.CHALLENGE:
        return Text("This ends your one attempt at the challenge.")
    if game.origin == Origin.RACE:
        return Text("This ends your race. You will be placed by how far you have come.")
    if game.started_at is None:
        return Text("This ends the game before its first move.")
    if (balance := figures.balance_with(game)) is not None:
        return Text(
            "This finishes your game with %(score)s, which makes your running total %(total)s.",
            score=str(game.score).replace("-", "−"),
            total=str(balance + game.score).replace("-", "−"),
        )
    return Text("The game that you have started will count as a loss.")
