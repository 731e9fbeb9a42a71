"""A finished game's deal, to be played again from its start or from one of its positions."""

from engine.text import Text
from games import policy
from games.models import Deal, Game
from games.refusals import Code, Refused
from games.selectors.games import line_of_play


def deal_again(game: Game, version: int) -> Deal:
    """The deal of a finished game, with the moves that led to its position at `version`."""
    if version > game.version:
        raise Refused(
            Code.MALFORMED, Text("That game ends at version %(last)s.", last=game.version)
        )
    if version == 0:
        return game.deal
    if policy.is_sealed(None, game):
        # A copy would be a deal of its own, open to all once it is finished.
        raise Refused(
            Code.FORBIDDEN, Text("Today’s daily deal can be replayed only from its start.")
        )
    rules, line = game.rules, line_of_play(game, version)
    state = rules.load(line[-1].snapshot)
    if rules.won(state) or rules.automatic(state):
        raise Refused(Code.ILLEGAL, Text("The game was already won at that point."))
    moves = [*game.deal.setup.get("moves", []), *(played.action for played in line[1:])]
    return Deal(kind=game.kind, mode=game.mode, setup=game.deal.setup | {"moves": moves})
