"""A lesson is data: positions, the moves that each accepts, and its sentences."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.contract import Json, Rules
from engine.text import Text

_TASK = Text("Your move. If you are unsure, ask for a hint.")
_WRONG_MOVE = Text("This step asks for another move.")
_DEAD_END = Text("That can’t be finished from here. Undo a move.")
_FINISHED = Text("You have finished the lesson!")


@dataclass(frozen=True)
class Step:
    title: Text
    text: Text
    line: tuple[str, ...]
    """One way to do it, less the automatic moves. Where it ends is the goal."""
    setup: Json | None = None
    """Where it starts. Left out, the step goes on from the one before."""
    also: frozenset[str] = frozenset()
    """Moves that it accepts wherever they are legal, besides the next one of the line."""
    marks: Callable[[Any], Json] = lambda state: {}
    """What the game's board should pick out in a position."""


def step(title: Text, text: Text, line: str, setup: Json | None = None) -> Step:
    return Step(title, text, tuple(line.split()), setup)


def filled_in(
    deck: Iterable[str], columns: str, sizes: Iterable[int], stock: str, stock_size: int
) -> Json:
    """A deal's `tableau` and `stock`, from the few cards of each pile that a lesson shows.

    The columns are apart by `|`, and each is written from its face-up card.
    """
    piles = [column.split() for column in [*columns.split("|"), stock]]
    spare = (Counter(deck) - Counter(card for pile in piles for card in pile)).elements()
    *tableau, whole_stock = (
        pile + [next(spare) for _ in range(size - len(pile))]
        for pile, size in zip(piles, [*sizes, stock_size], strict=True)
    )
    return {"tableau": [column[::-1] for column in tableau], "stock": whole_stock}


class Sequel(NamedTuple):
    """The game that is offered after the last step."""

    label: Text
    fields: Mapping[str, str]
    """Those that start it, less its kind."""


@dataclass(frozen=True, eq=False)
class Lesson:
    id: str
    """Part of its address."""
    title: Text
    summary: Text
    steps: tuple[Step, ...]
    sequel: Sequel
    is_guided_deal: bool = False
    """Whether it is offered to a newcomer at the table, and lights each move."""
    task: Text = _TASK
    """Said while a step can still be done."""
    wrong_move: Text = _WRONG_MOVE
    dead_end: Text = _DEAD_END
    finished: Text = _FINISHED


def positions_of(rules: Rules[Any], lesson: Lesson) -> Iterator[list[Json]]:
    """For each step, every position that it can reach, its start first. A page needs no rules.

    Each has the board's `picture`, the accepted `moves` with the index of the position that they
    lead `to` and the `auto` moves on the way, `click`, `done`, and a `hint` if it has a way on.
    """
    state: Any = None
    for each in lesson.steps:
        line = [rules.start(each.setup) if each.setup else state]
        for move in each.line:
            line.append(_play(rules, line[-1], move)[0])
        state = line[-1]
        yield _with_hints(_explore(rules, each, line))


def _play(rules: Rules[Any], state: Any, move: str) -> tuple[Any, list[str]]:
    """The position after a move and the automatic ones that follow it, and those moves."""
    state = rules.apply(state, move)
    automatic = rules.automatic(state)
    for each in automatic:
        state = rules.apply(state, each)
    return state, automatic


def _explore(rules: Rules[Any], step: Step, line: list[Any]) -> list[Json]:
    def cards(state: Any) -> str:
        return repr((rules.view(state), rules.secrets(state)))

    def key(state: Any) -> str:
        return cards(state) + repr(step.marks(state))

    states, positions, goal = list(line), [], cards(line[-1])
    indices = {key(state): index for index, state in enumerate(states)}
    for index, state in enumerate(states):
        # A line may pass through its own goal, as in going once round a stock.
        wanted = step.line[index] if index < len(step.line) else None
        is_done = wanted is None and cards(state) == goal
        moves = {}
        for move in () if is_done else rules.legal(state):
            if move == wanted or move in step.also:
                after, automatic = _play(rules, state, move)
                to = index + 1 if move == wanted else indices.setdefault(key(after), len(states))
                if to == len(states):
                    states.append(after)
                moves[move] = {"to": to, "auto": automatic}
        picture = {"view": rules.view(state), "notes": rules.notes(state)}
        positions.append(
            {
                "picture": picture | {"marks": step.marks(state)},
                "moves": moves,
                "click": rules.click(state, list(moves)),
                "done": is_done,
                "hint": wanted,
            }
        )
    return positions


def _with_hints(positions: list[Json]) -> list[Json]:
    """Gives each position off the line a move towards the line or the goal, if it has one."""
    sound = [index for index, each in enumerate(positions) if each["done"] or each["hint"]]
    for target in sound:
        for index, position in enumerate(positions):
            ways = [move for move, leads in position["moves"].items() if leads["to"] == target]
            if ways and not position["hint"]:
                position["hint"] = ways[0]
                sound.append(index)
    return positions
