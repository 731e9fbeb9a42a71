"""Guesses at how the unseen cards lie, made from the seen ones alone."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from engine.cards import Card
from engine.compiled.jit import Ints, below, inlined, kernel, next_random, shared
from engine.klondike.solver.masks import INDEX
from engine.klondike.solver.model import (
    BENEATH,
    DEAL_SIZE,
    DIG,
    FIRST_TALON,
    SLOT,
    WASTE_BITS,
    Position,
    load,
    offset,
    play,
)
from engine.klondike.state import Column, State

TURN = -1
"""Drawing unseen cards, as a move."""


def unseen_cards(state: State) -> list[Card]:
    buried = [card for column in state.columns for card in column.cards[: column.hidden]]
    return [*buried, *state.stock[len(state.stock) - state.unturned :]]


def blinded(state: State) -> State:
    """The state with its unseen cards sorted, and no score: only what was seen is left."""
    cards = iter(sorted(unseen_cards(state)))
    columns = tuple(
        Column((*(next(cards) for _ in range(column.hidden)), *column.face_up), column.hidden)
        for column in state.columns
    )
    stock = (*state.stock[: len(state.stock) - state.unturned], *cards)
    return state._replace(columns=columns, stock=stock, score=0)


def unseen_indexes(state: State) -> tuple[int, ...]:
    return tuple(INDEX[card] for card in unseen_cards(state))


def offset_after_turn(state: State, at: Position) -> int:
    """The waste's offset once more cards are turned."""
    size = len(state.waste + state.stock)
    waste = min(len(state.waste) + state.draw, size) if state.unturned else 0
    return offset(at.key, waste, size, state.draw)


def guessed_deals(deal: tuple[int, ...], at: Position, unseen: Sequence[int], samples: int) -> Ints:
    deals, cards = np.zeros((samples, DEAL_SIZE), np.int64), np.array(unseen, np.int64)
    # The seed leaves out the key, lest each draw bring new samples and so a change of mind.
    seed = crc32(repr((deal, at._replace(key=0))).encode()) >> 1
    _guess(np.array(deal, np.int64), cards, cards.copy(), deals, seed)
    return deals


@inlined
def play_in_guess(deal: Ints, root: Ints, move: int, after_turn: int) -> Position:
    """The position after a move or a `TURN`, if the cards lie as in this deal."""
    shown, bases, home, _, key = load(root)
    if move == TURN:
        return Position(shown, bases, home, deal[FIRST_TALON], key & ~WASTE_BITS | after_turn)
    return play(deal, Position(shown, bases, home, deal[FIRST_TALON], key), move)


@kernel
def _guess(deal: Ints, unseen: Ints, guessed: Ints, deals: Ints, seed: int) -> None:
    """Fill `deals` with copies of `deal` in which the unseen cards have changed places."""
    for sample in range(len(deals)):
        for index in range(1, len(guessed)):
            seed = next_random(seed)
            other = below(seed, index + 1)
            guessed[index], guessed[other] = guessed[other], guessed[index]
        relabel(deal, unseen, guessed, deals[sample])


@shared
def relabel(deal: Ints, unseen: Ints, guessed: Ints, copy: Ints) -> None:
    """Copy the deal, with each guessed card in the place of an unseen one."""
    for index in range(DEAL_SIZE):
        copy[index] = deal[index]
    for index in range(len(unseen)):
        copy[FIRST_TALON] &= ~(1 << unseen[index])
    for index in range(len(unseen)):
        old, new = unseen[index], guessed[index]
        for part in (BENEATH, DIG, SLOT):
            copy[part + new] = deal[part + old]
        copy[FIRST_TALON] |= (deal[FIRST_TALON] >> old & 1) << new
    for card in range(52):
        beneath = copy[BENEATH + card]
        for index in range(len(unseen) if beneath else 0):
            if beneath == 1 << unseen[index]:
                copy[BENEATH + card] = 1 << guessed[index]
