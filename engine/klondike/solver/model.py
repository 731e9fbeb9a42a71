"""Klondike as the search sees it.

A position says which cards are face up but not where each lies, as a run can always shift between
the two cards that take it. The waste and the stock are one pile, the talon. Drawing is not a move:
any card that drawing can reach is playable.
A move is a card's index, plus `RISE` if it goes to its foundation rather than to a column.
"""

from array import array
from typing import NamedTuple

import numpy as np

from engine.cards import card_of
from engine.compiled.jit import Ints, count, inlined, lowest
from engine.klondike.deal import STOCK_SIZE
from engine.klondike.solver.masks import (
    ALL,
    INDEX,
    KINGS,
    class_sizes,
    classes,
    foundation_tops,
    mask_of,
    next_to_rise,
    suit_of,
)
from engine.klondike.state import State

CARD = 63
RISE = 64

# A key holds, from its low bits up: the waste's length, the passes (this one and those left, or 0
# if they are endless), the talon's slots that still hold a card, how far each column has been dug
# (in mixed radix), and the foundations' heights.
WASTE_BITS = 0x1F
ONE_PASS, PASS_BITS = 0x20, 0x60
SLOTS_SHIFT = 7
DUG_SHIFT, DUG_BITS = 31, 0xFFFF
HEIGHTS_SHIFT = 47
DUG_VALUES = 40320

# A deal is a flat array of what no move changes. These three parts have an entry for each card:
BENEATH = 0  # The mask of the card dealt beneath it, or 0.
DIG = 52  # What its leaving adds to the key's count of digging.
SLOT = 104  # Its slot in the talon, from 0.
DRAW_SIZE = 156
FIRST_TALON = 157  # The talon's cards when the search began.
DEAL_SIZE = 158

EVERY_THIRD = 0x9249249


class Position(NamedTuple):
    shown: int
    """The face-up cards of the columns."""
    bases: int
    """The deepest face-up card of each column, except kings with nothing beneath them."""
    home: int
    """The cards on the foundations."""
    talon: int
    """The cards of the waste and the stock."""
    key: int


def encode(state: State) -> tuple[Ints, Position]:
    """The deal and the position that the search starts from."""
    deal = array("q", bytes(8 * DEAL_SIZE))
    shown = bases = home = 0
    weight = 1
    for cards, face_down in state.columns:
        beneath = 0
        for card in cards[: face_down + 1]:
            index = INDEX[card]
            deal[BENEATH + index], deal[DIG + index] = beneath, weight
            beneath = 1 << index
        if cards:
            weight *= face_down + 2
        shown |= mask_of(cards[face_down:])
        bases |= beneath if face_down else beneath & ~KINGS
    if weight > DUG_VALUES:
        raise ValueError("More cards are hidden than any deal allows.")
    talon = state.waste + state.stock
    # Compiled code checks no bounds, and its arrays have room for no more.
    if len(talon) > STOCK_SIZE:
        raise ValueError("The stock and the waste hold more cards than any deal allows.")
    for slot, card in enumerate(talon):
        deal[SLOT + INDEX[card]] = slot
    deal[DRAW_SIZE], deal[FIRST_TALON] = state.draw, mask_of(talon)
    key = ((1 << len(talon)) - 1) << SLOTS_SHIFT
    key += 0 if state.passes_left is None else (state.passes_left + 1) * ONE_PASS
    key += offset(key, len(state.waste), len(talon), state.draw)
    for suit, height in enumerate(state.foundations):
        if height:
            home |= mask_of(card_of(rank + 1, suit) for rank in range(height))
            key += height * _height_step(INDEX[card_of(1, suit)])
    return np.frombuffer(deal, np.int64), Position(shown, bases, home, deal[FIRST_TALON], key)


@inlined
def offset(key: int, waste: int, talon_size: int, draw: int) -> int:
    """The waste's length, or 0 when this pass reaches nothing that endless later ones don't."""
    if key & PASS_BITS:
        return waste
    return 0 if draw == 1 or waste % 3 == 0 or waste == talon_size else waste


@inlined
def _height_step(card: int) -> int:
    return 1 << (HEIGHTS_SHIFT + 4 * suit_of(card))


@inlined
def hidden(at: Position) -> int:
    return ALL & ~(at.shown | at.home | at.talon)


@inlined
def is_finished(at: Position) -> bool:
    """Whether only the automatic finish is left."""
    return at.shown | at.home == ALL


@inlined
def uncovered(at: Position) -> int:
    """The classes with a face-up card that nothing lies on."""
    return classes(class_sizes(at.shown) - class_sizes((at.shown & ~at.bases) << 4))


@inlined
def fitting(at: Position) -> int:
    """The cards that some column would take."""
    has_room = count(at.bases | at.shown & KINGS) < 7
    return uncovered(at) >> 4 | (KINGS if has_room else 0)


@inlined
def index_in_talon(deal: Ints, at: Position, card: int) -> int:
    """Where the card lies among those left, counted from 1 in turning order."""
    return count(at.key >> SLOTS_SHIFT & ((2 << int(deal[SLOT + card])) - 1))


@inlined
def is_all_in_reach(deal: Ints, at: Position) -> bool:
    """Whether every talon card can be played at any time, as in classic draw 1."""
    return bool(deal[DRAW_SIZE] == 1 and not at.key & PASS_BITS)


@inlined
def reachable(deal: Ints, at: Position, cards: int) -> int:
    """Those of the cards that drawing can bring to the top of the waste."""
    cards &= at.talon
    if is_all_in_reach(deal, at):
        return cards
    each_draw = -1 if deal[DRAW_SIZE] == 1 else EVERY_THIRD
    indexes = each_draw << (at.key & WASTE_BITS) | 1 << count(at.talon)
    if at.key & PASS_BITS != ONE_PASS:
        indexes |= each_draw
    found = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        found |= (indexes >> index_in_talon(deal, at, card) & 1) << card
    return found


@inlined
def needs_recycle(deal: Ints, at: Position, waste: int, card: int) -> bool:
    """Whether playing the card takes another pass, given the waste's true length."""
    if not at.talon >> card & 1:
        return False
    index = index_in_talon(deal, at, card)
    return bool(index < waste or (index < count(at.talon) and (index - waste) % deal[DRAW_SIZE]))


@inlined
def waste_after(deal: Ints, at: Position, waste: int, card: int) -> int:
    return index_in_talon(deal, at, card) - 1 if at.talon >> card & 1 else waste


@inlined
def legal(deal: Ints, at: Position) -> tuple[int, int]:
    """The cards that can go to a column, and those that can rise."""
    fit, rise = fitting(at), next_to_rise(at.home)
    from_talon = reachable(deal, at, fit | rise)
    return (
        fit & (at.bases | from_talon | foundation_tops(at.home)),
        rise & (at.shown & uncovered(at) | from_talon),
    )


@inlined
def play(deal: Ints, at: Position, move: int) -> Position:
    shown, bases, home, talon, key = at
    card = move & CARD
    bit = 1 << card
    if talon & bit:
        talon ^= bit
        if key & PASS_BITS > ONE_PASS and needs_recycle(deal, at, key & WASTE_BITS, card):
            key -= ONE_PASS
        key = (key & ~WASTE_BITS) - (1 << (SLOTS_SHIFT + deal[SLOT + card]))
        key += offset(key, index_in_talon(deal, at, card) - 1, count(talon), deal[DRAW_SIZE])
    elif bases & bit:
        turned = int(deal[BENEATH + card])
        shown |= turned
        bases ^= bit | turned
        if turned & KINGS and not deal[BENEATH + lowest(turned)]:
            bases ^= turned
        key += deal[DIG + card] << DUG_SHIFT
    elif home & bit:
        home ^= bit
        key -= _height_step(card)
    if move & RISE:
        return Position(shown & ~bit, bases, home | bit, talon, key + _height_step(card))
    return Position(shown | bit, bases, home, talon, key)


@inlined
def store(row: Ints, at: Position) -> None:
    row[0], row[1], row[2], row[3], row[4] = at


@inlined
def load(row: Ints) -> Position:
    return Position(row[0], row[1], row[2], row[3], row[4])
