"""The mistakes and the accuracy of a game with nothing hidden, from its solver alone."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from engine.contract import Budget, Reason, Refusal, Rules, S, Verdict
from engine.review.findings import DETOUR, Detour, Exact, Findings, Mistake, lost_at
from engine.review.loss import Progress

MOST_DETOURS = 3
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
    before = list(accumulate(kept, rules.apply, initial=states[0]))
    choices = _choices(rules, before[0], kept)
    search = budget.share(budget.left() * SEARCH_SHARE)
    mistakes, accuracy = [], 100.0
    if at := lost_at(findings):
        saving = findings["line"]
        mistakes = [_mistake(at, 0, saving, findings["cause"])]
        left = max(1, _choices(rules, states[at - 1], saving))
        # Going round in circles makes choices, but brings the win no nearer.
        if whole := rules.solver().solve(before[0], search).moves:
            choices = max(0, min(choices, len(whole) - len(saving)))
        accuracy = LEAST_FOR_A_WIN * choices / (choices + left)
        choices += left
    elif choices and rules.won(end := states[len(moves)]):
        played = rules.count_moves(end, len(moves))
        wins = _wins(rules, before, kept, search, progress)
        mistakes = _detours(wins, played)
        spare = played - min([played, *(win.total for win in wins.values())])
        accuracy -= (100 - LEAST_FOR_A_WIN) * min(1, spare / choices)
    return Exact(mistakes=mistakes, accuracy=accuracy, choices=choices, is_whole=not search.spent())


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


def _choices(rules: Rules[S], state: S, moves: Sequence[str]) -> int:
    """How many of the moves were neither the only one, nor played for the player."""
    count = 0
    for move in moves:
        is_given = rules.automatic(state) or move in rules.safe_moves(state)
        count += not is_given and len(rules.legal(state)) > 1
        state = rules.apply(state, move)
    return count


def _wins(
    rules: Rules[S], states: Sequence[S], moves: Sequence[str], budget: Budget, progress: Progress
) -> dict[int, Win]:
    """The shortest win found from each position, by its depth, as far as the budget goes."""
    wins = {}
    # The opening shows how much there was to save. Of the rest, the latest are quickest to solve.
    for done, depth in enumerate([0, *range(len(moves), 0, -1)]):
        if budget.spent():
            break
        answer = rules.solver().solve(states[depth], budget.share(SECONDS_A_POSITION))
        if answer.verdict is Verdict.SOLVABLE and (
            win := replayed(rules, states[depth], depth, answer.moves)
        ):
            wins[depth] = win
        progress.done = done / len(states)
    # A move that only changes the order of a short line is no detour.
    for depth, move in enumerate(moves, 1):
        if depth - 1 in wins and depth in wins:
            rest = carried(rules, states[depth], depth, wins[depth - 1].line, move)
            wins[depth] = min(wins[depth], rest or wins[depth])
    return wins


def _detours(wins: dict[int, Win], played: int) -> list[Mistake]:
    """The moves after which the shortest known win grew most, in the order of play."""
    costs, shortest_later = {}, played
    for depth in sorted(wins, reverse=True):
        if wins[depth].total < shortest_later and depth + 1 in wins:
            costs[depth] = shortest_later - wins[depth].total
        shortest_later = min(shortest_later, wins[depth].total)
    mistakes = []
    for depth in sorted(sorted(costs, key=lambda each: (-costs[each], each))[:MOST_DETOURS]):
        total, line = wins[depth]
        mistake = _mistake(depth + 1, 1, line, Reason(kind=DETOUR, piece=""))
        mistake["detour"] = Detour(line=list(line), shorter=total, played=played)
        mistakes.append(mistake)
    return mistakes


def _mistake(at: int, chance: float, line: Sequence[str], reason: Reason | None) -> Mistake:
    return Mistake(at=at, chance=chance, better=[line[0]], better_chance=1, aim=None, reason=reason)
