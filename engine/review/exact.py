"""The mistakes and the accuracy of a game with nothing hidden, from its solver alone."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate
from typing import Generic, NamedTuple

from engine.contract import Answer, Budget, Reason, Refusal, Rules, S, Verdict
from engine.review.findings import DETOUR, Detour, Exact, Findings, Mistake, lost_at
from engine.review.loss import Progress

MOST_DETOURS = 3
LEAST_CHARTED_COST = 2
"""Where wins are only nearly shortest, a difference of one move may be the search's own."""
LEAST_COST_BEFORE_A_LOSS = 3
"""Small detours would only distract from the move that lost."""
MOVES_OF_A_PLAN = 10
SECONDS_A_POSITION = 1.0
SEARCH_SHARE = 0.8
"""Of the time that is left. The rest is for replaying the lines that were found."""
LEAST_FOR_A_WIN = 50
"""The accuracy of a lost game is under this, and that of a won game is not."""


class Win(NamedTuple):
    total: int
    """The game's move count at the end of the line."""
    line: tuple[str, ...]


def mark(
    rules: Rules[S],
    states: Sequence[S],
    moves: Sequence[str],
    weighed: Sequence[str],
    findings: Findings,
    budget: Budget,
    progress: Progress,
) -> Exact:
    """Marks a game whose `findings` are settled. `weighed` are the first of its moves."""
    kept = weighed[: findings["winnable"] or 0]
    wins = _Wins(rules, states[0], kept)
    choices, is_won = len(wins.choices), rules.won(states[len(moves)])
    is_charted = bool(rules.solver().short_win) and findings["winnable"] is not None
    search = budget.share(budget.left() * SEARCH_SHARE)
    mistakes, accuracy = [], 100.0
    if is_charted or (choices and is_won):
        if len(kept) == findings["winnable"]:
            wins.offer(len(kept), findings["line"])
        wins.search(search, progress)
        last = states[len(moves)]
        played = rules.count_moves(last, len(moves)) if is_won else wins.total(len(kept))
        least = LEAST_COST_BEFORE_A_LOSS if lost_at(findings) else LEAST_CHARTED_COST
        mistakes = _detours(wins, played, least if is_charted else None, search)
        spare = max(0, played - wins.total(0)) if 0 in wins.best else 0
        accuracy -= (100 - LEAST_FOR_A_WIN) * min(1, spare / max(1, choices))
    if at := lost_at(findings):
        saving = findings["line"]
        mistakes.append(_mistake(at, 0, saving, findings["cause"]))
        left = max(1, len(_choices(rules, states[at - 1], saving)))
        # Going round in circles makes choices, but brings the win no nearer.
        if whole := rules.solver().solve(states[0], search).moves:
            choices = max(0, min(choices, len(whole) - len(saving)))
        accuracy = LEAST_FOR_A_WIN * choices / (choices + left)
        choices += left
    found = Exact(
        mistakes=mistakes, accuracy=accuracy, choices=choices, is_whole=not search.spent()
    )
    if is_charted and len(wins.best) > len(kept):
        found["distances"] = [len(wins.best[depth].line) for depth in range(len(kept) + 1)]
    return found


def replayed(rules: Rules[S], state: S, depth: int, line: Sequence[str]) -> Win | None:
    """The line as a win from a position `depth` moves in, unless it is illegal or doesn't win."""
    try:
        end = reduce(rules.apply, line, state)
    except Refusal:
        return None
    return Win(rules.count_moves(end, depth + len(line)), tuple(line)) if rules.won(end) else None


def carried(rules: Rules[S], after: S, depth: int, line: Sequence[str], move: str) -> Win | None:
    """The win that is left of a line when one of its moves is played first, leading to `after`."""
    if move not in line:
        return None
    index = line.index(move)
    return replayed(rules, after, depth, [*line[:index], *line[index + 1 :]])


def _choices(rules: Rules[S], state: S, moves: Sequence[str]) -> list[int]:
    """The indexes of the moves that were neither the only one, nor played for the player."""
    choices = []
    for depth, move in enumerate(moves):
        is_given = rules.automatic(state) or move in rules.safe_moves(state)
        if not is_given and len(rules.legal(state)) > 1:
            choices.append(depth)
        state = rules.apply(state, move)
    return choices


class _Wins(Generic[S]):
    """The shortest win found from each position of a line, by its depth."""

    def __init__(self, rules: Rules[S], start: S, moves: Sequence[str]) -> None:
        self.rules, self.moves = rules, moves
        self.states = list(accumulate(moves, rules.apply, initial=start))
        self.choices = _choices(rules, start, moves)
        self.best: dict[int, Win] = {}
        self.searched: set[int] = set()

    def total(self, depth: int) -> int:
        return self.best[depth].total if depth in self.best else 0

    def next_choice(self, depth: int) -> int:
        """Where the player next had to choose, or else the end."""
        return next((later for later in self.choices if later > depth), len(self.moves))

    def offer(self, depth: int, line: Sequence[str]) -> None:
        self._keep(depth, replayed(self.rules, self.states[depth], depth, line))

    def search(self, budget: Budget, progress: Progress) -> None:
        """Solves the position at each choice, as far as the budget goes."""
        solver = self.rules.solver()
        # The opening shows how much there was to save. Of the rest, the latest are quickest.
        depths = list(dict.fromkeys([0, len(self.moves), *reversed(self.choices)]))
        for done, depth in enumerate(depths):
            if budget.spent():
                break
            self.solve(solver.short_win or solver.solve, depth, budget)
            progress.done = done / len(depths)
        self.share()

    def solve(self, solve: Callable[[S, Budget], Answer], depth: int, budget: Budget) -> None:
        answer = solve(self.states[depth], budget.share(SECONDS_A_POSITION))
        if answer.verdict is Verdict.SOLVABLE:
            self.searched.add(depth)
            self.offer(depth, answer.moves)

    def share(self) -> None:
        """Lets each position profit by its neighbours' wins."""
        # A move that only changes the order of a short line is no detour.
        for depth, move in enumerate(self.moves, 1):
            before = self.best.get(depth - 1)
            if before and (depth not in self.best or before.total < self.total(depth)):
                self._keep(depth, carried(self.rules, self.states[depth], depth, before.line, move))
        for depth in reversed(range(len(self.moves))):
            if later := self.best.get(depth + 1):
                self._keep(depth, Win(later.total, (self.moves[depth], *later.line)))

    def costs(self) -> dict[int, int]:
        """By how much the shortest win grew at each choice that was searched on both sides."""
        return {
            depth: self.total(depth + 1) - self.total(depth)
            for depth in self.choices
            if self.next_choice(depth) in self.searched and depth in self.best
        }

    def _keep(self, depth: int, win: Win | None) -> None:
        if win and (depth not in self.best or win.total < self.total(depth)):
            self.best[depth] = win


def _detours(wins: _Wins[S], played: int, least: int | None, budget: Budget) -> list[Mistake]:
    """The moves after which the shortest known win grew most, in the order of play.

    `least` is the smallest cost that counts where the distance is charted, and None elsewhere.
    """
    checked: set[int] = set()
    while True:
        costs = wins.costs()
        dear = [depth for depth in costs if costs[depth] >= (least or 1)]
        dearest = sorted(dear, key=lambda depth: (-costs[depth], depth))[:MOST_DETOURS]
        # A quick search may have missed a short win after the move, so the full one looks again.
        doubtful = set(dearest) - checked if least else set()
        if not doubtful or budget.spent():
            break
        for depth in doubtful:
            wins.solve(wins.rules.solver().solve, depth + 1, budget)
        checked |= doubtful
        wins.share()
    mistakes = []
    for depth in sorted(set(dearest) - doubtful):
        total, line = wins.best[depth]
        mistake = _mistake(depth + 1, 1, line, Reason(kind=DETOUR, piece=""))
        mistake["detour"] = Detour(line=list(line), shorter=total, played=played)
        if least:
            mistake["detour"]["cost"] = costs[depth]
        mistakes.append(mistake)
    return mistakes


def _mistake(at: int, chance: float, line: Sequence[str], reason: Reason | None) -> Mistake:
    return Mistake(
        at=at,
        chance=chance,
        better=[line[0]],
        better_chance=1,
        aim=None,
        reason=reason,
        plan=list(line[:MOVES_OF_A_PLAN]),
    )
