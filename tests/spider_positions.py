"""Spider positions for tests."""

from random import Random

from engine.spider import RULES, shuffle
from engine.spider.lessons import ORDER
from engine.spider.state import COLUMNS, Column, State

KING_TO_TWO = " ".join(f"{rank}S" for rank in "KQJT98765432")
FOUR_FIVE_SIX = ORDER.steps[0].setup
"""Its first columns end in 4S, 5H and 6S, and nothing else can move."""


def position(*columns, stock="", finished="", suits=2):
    """Each column is written as `face-down cards | face-up cards`. The rest are empty."""
    made = []
    for text in (*columns, *[""] * (COLUMNS - len(columns))):
        down, _, up = text.rpartition("|")
        made.append(Column((*down.split(), *up.split()), len(down.split())))
    return State(suits, tuple(made), tuple(stock.split()), finished)


def wander(seed, suits, moves=150):
    """The positions of a game of random moves."""
    randomness = Random(seed)
    line = [RULES.start(shuffle(randomness, suits))]
    while len(line) <= moves and (legal := RULES.legal(line[-1])):
        line.append(RULES.apply(line[-1], randomness.choice(legal)))
    return line


def with_unseen_shuffled(state, randomness):
    unseen = [*state.stock, *(card for cards, hidden in state.columns for card in cards[:hidden])]
    randomness.shuffle(unseen)
    columns = tuple(
        Column((*(unseen.pop() for _ in range(column.hidden)), *column.face_up), column.hidden)
        for column in state.columns
    )
    return state._replace(columns=columns, stock=tuple(unseen))
