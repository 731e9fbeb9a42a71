"""A practice game that is held in memory, where the server would read its stored steps."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engine.contract import Illegal, Json, Rules
from engine.play import steps
from engine.play.words import RESIGN, WORDS


class Step(NamedTuple):
    version: int
    depth: int
    action: str
    automatic: bool
    snapshot: Json


class MemoryGame:
    """
    >>> from engine.pegs import RULES
    >>> game = MemoryGame(RULES, {"start": "63 53 44"})
    >>> [game.play(action)[0].depth for action in ("63/43", "undo", "redo", "43/45")], game.status
    ([1, 0, 1, 2], 'won')
    """

    is_practice = True

    def __init__(self, rules: Rules[Any], setup: Mapping[str, Any]) -> None:
        self.rules = rules
        self.state = rules.start(setup)
        self.snapshot = rules.dump(self.state)
        self.version = self.depth = self.redo_depth = self.total_moves = 0
        self.score = rules.score(self.state)
        self.moves = rules.count_moves(self.state, 0)
        self.status = "playing"
        self.assisted = self.paused = False
        self._line = [Step(0, 0, "", False, self.snapshot)]
        """By depth, the latest move that led there."""

    @property
    def is_finished(self) -> bool:
        return self.status != "playing"

    def play(self, action: str, safe: bool = False) -> list[Step]:
        """Plays a move, `undo`, `redo`, `restart` or `resign`, and what follows by itself.

        Returns the steps, or raises `Refusal` having changed nothing.
        """
        if self.is_finished:
            raise Illegal(steps.GAME_OVER)
        if action == RESIGN:
            self.version += 1
            self.status = "lost"
            return [Step(self.version, self.depth, action, False, self.snapshot)]
        action, state, depth = steps.step_from(self, self.state, action, MemoryGame._undo_target)
        self.assisted |= steps.is_help(self.rules, action, self.state, state)
        made = [self._advance(action, state, depth, automatic=False)]
        for move, after in steps.following(self, action, state, safe, MemoryGame._made_lately):
            made.append(self._advance(move, after, self.depth + 1, automatic=True))
        if self.rules.won(self.state):
            self.status = "won"
        return made

    def _advance(self, action: str, state: Any, depth: int, automatic: bool) -> Step:
        steps.advance(self, action, state, depth)
        self.state = state
        step = Step(self.version, depth, action, automatic, self.snapshot)
        if action not in WORDS:
            self._line[depth:] = [step]
        return step

    def _undo_target(self, depth: int, direction: int) -> tuple[int, Json]:
        while depth < self.redo_depth and self._line[depth + 1].automatic:
            depth += direction
        return depth, self._line[depth].snapshot

    def _made_lately(self, moves: list[str], depth: int) -> set[str]:
        line = self._line[max(0, depth - steps.LATELY) : depth + 1]
        lately = {step.action for step in line if step.version > self.version - steps.LATELY}
        return lately.intersection(moves)
