"""The words of a Spider review."""

from collections.abc import Sequence

from engine.contract import Reason, Teacher, Tip
from engine.spider import seen
from engine.spider.notation import DRAW
from engine.spider.purposes import purpose_of, say_move
from engine.spider.state import State
from engine.text import Text

RUN, TURN, EMPTY, JOIN, KING = "run", "turn", "empty", "join", "king"
LONGEST_LINE = 6
"""A gain that takes more moves is too hard to see for its loss to be a mistake."""

TIPS = {
    RUN: Tip(
        Text("Missing a run"),
        Text("When all thirteen ranks of a suit are face up, look for a way to put them together."),
    ),
    TURN: Tip(
        Text("Leaving a card face down"),
        Text(
            "Before you move or draw, count the cards that you could turn. Move high cards "
            "first, and never draw while a card can be turned."
        ),
    ),
    EMPTY: Tip(
        Text("Missing an empty column"),
        Text(
            "An empty column takes any card, so it is the best tool that you have. Work for one, "
            "and look for a way to win it back each time that you use it."
        ),
    ),
    JOIN: Tip(
        Text("Drawing before tidying"),
        Text(
            "A draw covers every column. Just before it, put each card that you can on its own "
            "suit: such cards move together."
        ),
    ),
    KING: Tip(
        Text("Spending an empty column on a king"),
        Text(
            "A king goes on no card, so it keeps its column until its run is finished. Do all "
            "that you can with an empty column first."
        ),
    ),
}


def say_played(state: State, move: str) -> Text:
    if move == DRAW:
        return Text("drew ten new cards")
    return Text("moved %(move)s", move=say_move(state, move))


def say_moves(state: State, moves: Sequence[str]) -> Text:
    """The first move and, of a short line on the seen cards, what it all comes to."""
    if moves[0] == DRAW:
        return Text("draw ten new cards")
    first = say_move(state, moves[0])
    if len(moves) > LONGEST_LINE or not seen.is_playable(state, moves):
        return Text("move %(move)s", move=first)
    purpose = purpose_of(state, moves)
    if len(moves) == 1:
        return Text("move %(move)s, which %(purpose)s", move=first, purpose=purpose)
    return Text(
        "move %(move)s, to start a line of %(count)s moves that %(purpose)s",
        move=first,
        count=len(moves),
        purpose=purpose,
    )


def say_reason(state: State, move: str | None, reason: Reason) -> Text:
    by_a_draw = {
        RUN: Text("A run could have been finished before this draw."),
        TURN: Text("A card could have been turned before this draw."),
        EMPTY: Text("A column could have been emptied, and put to use, before this draw."),
        JOIN: Text("Cards of one suit could have been joined for nothing before this draw."),
    }
    by_a_move = {
        RUN: Text("A run could have been finished, and this move gave that up."),
        TURN: Text("One more card could have been turned, and this move gave that up."),
        EMPTY: Text("You could have gained as much, and been left with one more empty column."),
        KING: Text("This move gave the only empty column to a king, when it had a better use."),
    }
    return (by_a_draw if move == DRAW else by_a_move)[reason["kind"]]


REVIEW_WORDS = Teacher[State](
    say_moves=say_moves,
    say_reason=say_reason,
    tips=TIPS,
    say_played=say_played,
    say_gain=purpose_of,
    apply_blind=seen.apply,
)
