"""The words of a peg review, and the reasons for a loss that a player can see."""

from collections.abc import Sequence

from engine.contract import Reason, Teacher, Tip
from engine.pegs import invariants
from engine.pegs.boards import holes_of, jumps_of
from engine.pegs.notation import split
from engine.pegs.state import State
from engine.text import Text

MOST_POSITIONS = 20_000

TIPS = {
    "stranded": Tip(
        Text("Stranding a peg"),
        Text("Clear the corners and the edges first, and keep the other pegs close together."),
    ),
    "unfilled": Tip(
        Text("Leaving the goal behind"),
        Text("Keep two pegs in line with each hole of the goal until it is filled."),
    ),
}


def why_lost(state: State) -> Reason | None:
    """Follows every line of play, if they are few, for a hole that must change and never does."""
    if not invariants.goals(state):
        return Reason(kind="class", piece="")
    jumps = [
        (emptied, emptied | filled)
        for emptied, filled in jumps_of(state.board, state.diagonal).values()
    ]
    unchanged = state.pegs ^ state.target
    seen, pending = {state.pegs}, [state.pegs]
    while pending:
        if not unchanged or len(seen) > MOST_POSITIONS:
            return None
        pegs = pending.pop()
        for emptied, touched in jumps:
            if pegs & touched == emptied and pegs ^ touched not in seen:
                unchanged &= ~touched
                seen.add(pegs ^ touched)
                pending.append(pegs ^ touched)
    if stranded := holes_of(unchanged & state.pegs):
        return Reason(kind="stranded", piece=stranded[0])
    return Reason(kind="unfilled", piece=holes_of(unchanged)[0]) if unchanged else None


def say_moves(state: State, moves: Sequence[str]) -> Text:
    origin, landing = split(moves[0])
    return Text("jump from %(origin)s to %(landing)s", origin=origin, landing=landing)


def say_played(state: State, move: str) -> Text:
    origin, landing = split(move)
    return Text("jumped from %(origin)s to %(landing)s", origin=origin, landing=landing)


def say_reason(state: State, move: str | None, reason: Reason) -> Text:
    if reason["kind"] == "class" and (obstacle := invariants.obstacle(state)):
        return obstacle
    if reason["kind"] == "stranded":
        return Text(
            "The peg in %(hole)s can no longer be reached: whatever is played, it can neither "
            "jump nor be jumped.",
            hole=reason["piece"],
        )
    return Text("Whatever is played, no peg can land in %(hole)s any more.", hole=reason["piece"])


REVIEW_WORDS = Teacher[State](
    say_moves=say_moves, say_reason=say_reason, tips=TIPS, why_lost=why_lost, say_played=say_played
)
