"""A finished game's deal, to be played again from its start or from one of its positions."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import chain
from typing import Any

from engine.contract import Refusal, Rules
from engine.text import Text
from games import limits, policy
from games.history.line import line_of_play
from games.models import Deal, Game
from games.refusals import ALREADY_WON, Code, RequestError


def deal_again(game: Game, version: int, then: Sequence[str] = ()) -> Deal:
    """The deal of a finished game, with the moves that led to `version`, and `then` some more."""
    if version > game.version:
        raise RequestError(
            Code.MALFORMED, Text("That game ends at version %(last)s.", last=game.version)
        )
    if version == 0 and not then:
        return game.deal
    if policy.is_sealed(game.deal):
        # A copy would have no seal, and would be open to all once it is finished.
        raise RequestError(
            Code.FORBIDDEN,
            Text(
                "While others may still play this deal for a rank, it can be replayed only from "
                "its start."
            ),
        )
    rules, line = game.rules, line_of_play(game, version)
    state = rules.load(line.at(line.depth).snapshot)
    try:
        then = [rules.read_move(move) for move in then]
        state = reduce(rules.apply, then, state)
    except Refusal as refusal:
        raise RequestError(Code.ILLEGAL, refusal.reason) from None
    if rules.won(state) or rules.automatic(state):
        raise RequestError(Code.ILLEGAL, ALREADY_WON)
    setup = game.deal.setup
    played = chain(setup.get("moves", []), line.moves(), then)
    moves = _without_loops(rules, rules.set_up(setup), played)
    return Deal(kind=game.kind, mode=game.mode, setup=setup | {"moves": moves})


def _without_loops(rules: Rules[Any], state: Any, moves: Iterable[str]) -> list[str]:
    """The moves to the same position, less those that came back to where they began.

    With the limit on what is left, this keeps copies of copies from growing.
    """
    reached_by: dict[Any, str] = {state: ""}
    for move in moves:
        state = rules.apply(state, move)
        if state in reached_by:
            while next(reversed(reached_by)) != state:
                reached_by.popitem()
        elif len(reached_by) > limits.MOVES_IN_A_SETUP:
            raise RequestError(
                Code.ILLEGAL,
                Text(
                    "That position is over %(most)s moves from the deal. Pick an earlier one.",
                    most=limits.MOVES_IN_A_SETUP,
                ),
            )
        else:
            reached_by[state] = move
    return list(reached_by.values())[1:]
