"""Twins, a small patience with every card open, which the site's source has never heard of.

It takes the ace to the four of spades and hearts from two decks. A column builds down in any suit,
a run moves as a block, and an empty column takes anything. `3:2-1` moves the last two cards of
column 3 to column 1, and `3:1-F` sends its last card to a foundation.
"""

import re
from typing import NamedTuple

from engine.cards import RANK
from engine.contract import Illegal, Unreadable
from engine.text import Text

HIGHEST = 4
FOUNDATIONS = "SSHH"
CARDS = tuple(rank + suit for suit in FOUNDATIONS for rank in "A234")
COLUMNS = (4, 3)


class State(NamedTuple):
    columns: tuple[tuple[str, ...], ...]
    home: tuple[int, ...] = (0,) * len(FOUNDATIONS)
    """How many cards each foundation holds."""


def shuffle(randomness, columns):
    cards = randomness.sample(CARDS, len(CARDS))
    return {"columns": columns, "tableau": [cards[first::columns] for first in range(columns)]}


def set_up(setup):
    try:
        columns = tuple(map(tuple, setup["tableau"]))
        is_whole = len(columns) in COLUMNS and sorted(sum(columns, ())) == sorted(CARDS)
    except (KeyError, TypeError):
        is_whole = False
    if not is_whole:
        raise Unreadable(Text("The tableau must hold each card twice, in three or four columns."))
    return State(columns)


def read_move(text):
    if not re.fullmatch(r"[1-4]:[1-4]-[1-4F]", move := text.strip().upper()):
        raise Unreadable(Text("Write a column, a number of cards and where they go, like 3:1-2."))
    return move


def legal(state):
    """Those to a foundation come first, and those to an empty column last."""
    up, across, to_empty = [], [], []
    for source, column in enumerate(state.columns, 1):
        if column and _foundation_for(state, column[-1]) is not None:
            up.append(f"{source}:1-F")
        for count, card in enumerate(reversed(column), 1):
            if RANK[card] != RANK[column[-1]] + count - 1:
                break
            for target, onto in enumerate(state.columns, 1):
                if not onto:
                    to_empty.append(f"{source}:{count}-{target}")
                elif target != source and RANK[onto[-1]] == RANK[card] + 1:
                    across.append(f"{source}:{count}-{target}")
    return up + across + to_empty


def apply(state, move):
    if (move := read_move(move)) not in legal(state):
        raise Illegal(Text("Those cards can’t go there."))
    return after(state, move)


def after(state, move):
    """The position after a move that is known to be legal."""
    source, count = int(move[0]) - 1, int(move[2])
    columns, home = list(state.columns), list(state.home)
    columns[source], moved = columns[source][:-count], columns[source][-count:]
    if move[-1] == "F":
        home[_foundation_for(state, moved[0])] += 1
    else:
        columns[int(move[-1]) - 1] += moved
    return State(tuple(columns), tuple(home))


def plain_finish(state):
    """The moves that win, if sending up whatever can go up is enough."""
    moves = []
    while (first := legal(state)[:1]) and first[0].endswith("F"):
        moves += first
        state = after(state, first[0])
    return tuple(moves) if won(state) else ()


def won(state):
    return not any(state.columns)


def click(state, moves):
    """By a move's first half: `3:2` is the second card from the end of column 3."""
    return {move[:3]: move for move in reversed(moves)}


def view(state):
    return {
        "tableau": [list(column) for column in state.columns],
        "foundations": [
            [rank + suit for rank in "A234"[:height]]
            for suit, height in zip(FOUNDATIONS, state.home, strict=True)
        ],
    }


def load(snapshot):
    return State(tuple(map(tuple, snapshot["tableau"])), tuple(map(len, snapshot["foundations"])))


def _foundation_for(state, card):
    piles = enumerate(zip(FOUNDATIONS, state.home, strict=True))
    return next((index for index, pile in piles if pile == (card[1], RANK[card] - 1)), None)
