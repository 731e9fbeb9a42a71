"""Klondike positions and deals for tests, made with the engine alone."""

import json
from functools import cache
from pathlib import Path
from random import Random

from benchmarks.datasets import deals
from benchmarks.klondike_levels import greedy_moves
from engine.cards import DECK, RANKS, SUITS
from engine.contract import Budget
from engine.klondike import RULES, shuffle
from engine.klondike.state import Column, State
from engine.pegs.puzzles import PUZZLES
from engine.registry import GAMES
from engine.selfplay import follow_hints

LONG_RUN = ["KS", "QH", "JC", "TD", "9S", "8H", "7C", "6D", "5S", "4H", "3C", "2D", "AS"]
TRAINING = json.loads(Path(__file__).with_name("training_position.json").read_text())
"""A mined position, in which `TRAP` loses, and after `KEY` the rest is plain."""
TRAP, KEY = "9C-1", ["7C-4", "draw", "9S-1"]
BLUNDER, BAD_LUCK = (38, 3, 12), (20, 1, 3)
"""For `greedy_game`: each one's last move loses a deal that could be won."""


def greedy_game(seed, draw, length):
    setup = shuffle(Random(seed), draw)
    return setup, list(greedy_moves(RULES.start(setup)))[:length]


def roundabout_win(puzzle):
    """Jumps that solve a peg puzzle, changing peg whenever that keeps the win."""
    rules = GAMES["pegs"]
    state, budget = rules.start(PUZZLES[puzzle].setup), Budget(1, lambda: 0)
    while not rules.won(state):
        options = [rules.apply(state, jump) for jump in rules.legal(state)]
        options.sort(key=lambda after: -len(after.line()))
        state = next(at for at in options if rules.solver().decide(at, budget) == "solvable")
    return state.jumps


def position(*columns, up=(0, 0, 0, 0), stock="", waste="", draw=1, score=0, unturned=0):
    """Columns are written "hidden cards | face-up cards". The deck need not be whole."""
    built = []
    for column in (*columns, *[""] * (7 - len(columns))):
        hidden, _, shown = column.rpartition("|")
        built.append(Column((*hidden.split(), *shown.split()), len(hidden.split())))
    return State(
        draw, tuple(built), up, tuple(stock.split()), tuple(waste.split()), score, unturned
    )


def vegas(state, passes_left=0):
    return state._replace(passes_left=passes_left, score=5 * sum(state.foundations) - 52)


def setup_of(row):
    return {key: row[key] for key in ("draw", "tableau", "stock")}


@cache
def easy_deal(draw=1):
    """A deal that the baseline wins quickly, and its moves up to the automatic finish."""
    wins = []
    for row in deals(draw)[:100]:
        played = list(follow_hints(RULES, RULES.start(row), RULES.quick_hint))
        if own := next((n for n, (_, at) in enumerate(played, 1) if RULES.automatic(at)), 0):
            wins.append((own, setup_of(row), [move for move, _ in played[:own]]))
    return min(wins, key=lambda win: win[0])[1:]


def long_column(draw=3):
    """The longest column there can be: 6 hidden cards under a run from king to ace."""
    rest = [card for card in DECK if card not in LONG_RUN]
    Random(3).shuffle(rest)
    columns = [Column(tuple(rest.pop() for _ in range(n + 1)), n) for n in range(6)]
    columns.append(Column((*(rest.pop() for _ in range(6)), *LONG_RUN), 6))
    return State(draw, tuple(columns), (0, 0, 0, 0), tuple(rest[3:]), tuple(rest[:3]), 0, 0)


def random_play(seed, draw, length, scoring=None):
    """Each position of a game of random legal moves."""
    randomness = Random(seed)
    state = RULES.start(shuffle(randomness, draw, scoring))
    yield state
    for _ in range(length):
        if moves := RULES.legal(state):
            yield (state := RULES.apply(state, randomness.choice(moves)))


def unseen_cards(state):
    hidden = [card for column in state.columns for card in column.cards[: column.hidden]]
    return hidden + list(state.stock[len(state.stock) - state.unturned :])


def reshuffled(state, randomness):
    """The same position to the player's eye, with the unseen cards elsewhere."""
    pool = unseen_cards(state)
    randomness.shuffle(pool)
    columns = tuple(
        Column((*(pool.pop() for _ in range(column.hidden)), *column.face_up), column.hidden)
        for column in state.columns
    )
    seen = state.stock[: len(state.stock) - state.unturned]
    return state._replace(columns=columns, stock=(*seen, *pool))


def check_invariants(state):
    up = [r + s for s, height in zip(SUITS, state.foundations, strict=True) for r in RANKS[:height]]
    in_columns = [card for column in state.columns for card in column.cards]
    assert sorted([*up, *in_columns, *state.stock, *state.waste]) == sorted(DECK)
    if state.is_vegas:
        assert state.score == 5 * len(up) - 52
        assert 0 <= state.passes_left < state.draw
    else:
        assert 0 <= state.score <= 745
    assert 0 <= state.unturned <= len(state.stock)
    for column in state.columns:
        assert column.hidden < len(column.cards) or column == ((), 0)
        for lower, upper in zip(column.face_up, column.face_up[1:], strict=False):
            assert RANKS.index(lower[0]) == RANKS.index(upper[0]) + 1
            assert (lower[1] in "DH") != (upper[1] in "DH")


def filled(state):
    """The position made whole: every card that it lacks joins the end of the stock, unturned."""
    placed = {card for column in state.columns for card in column.cards}
    placed |= {*state.stock, *state.waste}
    placed |= {r + s for s, up in zip(SUITS, state.foundations, strict=True) for r in RANKS[:up]}
    rest = tuple(card for card in DECK if card not in placed)
    return state._replace(stock=state.stock + rest, unturned=len(rest))
