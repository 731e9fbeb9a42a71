from collections.abc import Container, Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.pegs import RULES
from engine.pegs.puzzles import PUZZLES
from games import policy
from games.kinds.base import Kind
from games.kinds.ranking import Board, Measure, best_game, count_wins, scopes
from games.models import Game, Player
from games.refusals import say

CUSTOM = "custom"
"""The mode of a problem that isn't in the catalogue. Any other mode is a puzzle's id."""

SOLVED = Measure(
    "solved",
    _("Puzzles solved"),
    _("Different catalogue puzzles solved."),
    ("solved",),
    count_wins,
)
FEWEST_MOVES = Measure(
    "moves",
    _("Fewest moves"),
    _("The moves of the final line. Consecutive jumps by one peg count as one move."),
    ("moves",),
    best_game(lambda game: (game.moves, 0, 0)),
)


def solved_board(assisted: bool) -> Board:
    return Board("pegs", SOLVED, with_assisted=assisted)


def puzzle_board(puzzle_id: str, assisted: bool) -> Board:
    return Board(f"pegs:{puzzle_id}", FEWEST_MOVES, with_assisted=assisted)


def _boards(player: Player, game: Game, already_on: Container[str]) -> Iterator[Board]:
    if game.is_won and policy.may_rank(game):
        for assisted in scopes(game):
            board = puzzle_board(game.mode, assisted)
            if board.id not in already_on:
                yield solved_board(assisted)
            yield board


def _modes() -> dict[str, str]:
    names = {puzzle.id: say(puzzle.name) for puzzle in PUZZLES.values()}
    return names | {CUSTOM: gettext("Custom problem")}


KIND = Kind(id=RULES.kind, name=_("Peg solitaire"), modes=_modes, boards=_boards)
