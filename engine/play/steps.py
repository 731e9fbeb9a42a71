"""What an action does to a game: a move, an undo or a redo, and the moves that follow it."""

from collections.abc import Callable, Container, Iterator
from typing import Any, Protocol, TypeVar

from engine.contract import Illegal, Json, Rules
from engine.play.words import REDO, RESTART, UNDO, WORDS
from engine.text import Text

LATELY = 1000
"""For how many versions a card that was taken back down is left there."""

GAME_OVER = Text("This game is over.")
MOVED_ON = Text("The game has moved on since then.")
ENDS_PRACTICE = Text("This ends your practice game.")


class Progress(Protocol):
    """How far a game has come. Each field is a `Game`'s."""

    @property
    def rules(self) -> Rules[Any]: ...

    # Django's fields are descriptors, which no narrower type here would match.
    snapshot: Any
    version: Any
    depth: Any
    redo_depth: Any
    total_moves: Any
    score: Any
    moves: Any


G = TypeVar("G", bound=Progress)


def check_room(game: Progress, most: int) -> None:
    if game.version >= most:
        raise Illegal(
            Text("This game has reached the limit of %(most)s actions. Start a new one.", most=most)
        )


def step_from(
    game: G, state: Any, action: str, undo_target: Callable[[G, int, int], tuple[int, Json]]
) -> tuple[str, Any, int]:
    """The action as it is stored, the position that it leads to, and that position's depth.

    `undo_target` goes on from a depth, in a direction, to one that no automatic move follows.
    """
    rules = game.rules
    if action not in WORDS:
        move = rules.read_move(action)
        return move, rules.apply(state, move), game.depth + 1
    if action == REDO and game.depth == game.redo_depth:
        raise Illegal(Text("There is nothing to redo."))
    if action != REDO and game.depth == 0:
        raise Illegal(Text("There is nothing to undo."))
    depth = {UNDO: game.depth - 1, REDO: game.depth + 1, RESTART: 0}[action]
    depth, snapshot = undo_target(game, depth, 1 if depth > game.depth else -1)
    return action, rules.load(snapshot), depth


def is_help(rules: Rules[Any], action: str, before: Any, after: Any) -> bool:
    """Whether the action takes back a move that showed something."""
    return action in WORDS and rules.unseen(after) > rules.unseen(before)


def advance(game: Progress, action: str, state: Any, depth: int) -> None:
    rules = game.rules
    game.version += 1
    game.total_moves += abs(depth - game.depth)
    game.depth = depth
    if action not in WORDS:
        game.redo_depth = depth
    game.snapshot = rules.dump(state)
    game.score = rules.score(state)
    game.moves = rules.count_moves(state, game.total_moves)


def following(
    game: G,
    action: str,
    state: Any,
    safe: bool,
    made_lately: Callable[[G, list[str], int], Container[str]],
) -> Iterator[tuple[str, Any]]:
    """The moves that play themselves once `game` has advanced, each with its position.

    `made_lately` gives those of some moves that are on the line of play, up to a depth.
    """
    rules = game.rules
    if safe and action not in WORDS and (moves := rules.safe_moves(state)):
        # The move that led here is not stored yet.
        taken_back = made_lately(game, moves, game.depth - 1)
        for move in moves:
            if move not in taken_back and move in rules.legal(state):
                state = rules.apply(state, move)
                yield move, state
    for move in rules.automatic(state):
        state = rules.apply(state, move)
        yield move, state
