"""Positions as the compiled search sees them.

A card is a number, four to a rank, and a set of cards is a mask. A position is ten piles of one
word each: the columns, the cells and the foundations. A column's word is the mask of the run that
ends it, and above that its *footing*, which names the cards under the run. Those have not moved
since the search began, so one table describes them for every position.
"""

from engine.cards import RANKS
from engine.compiled.jit import Ints, inlined, lowest
from engine.freecell.state import State

CARDS = tuple(rank + suit for rank in RANKS for suit in "CSDH")
NUMBER = {card: number for number, card in enumerate(CARDS)}
FOOTING_SHIFT = len(CARDS)
ALL = (1 << len(CARDS)) - 1
ACES, TWOS, CLUBS = 0xF, 0xF0, ALL // 0xF

COLUMNS = CELLS = 8
HOME = 9
PILES = 10

# A footing is 0 for none, or else its top card plus 1. The table has a row for each:
UNCOVERED = 0
"""The column's word once the run on it has gone."""
BURIED = 1
"""The mask of its cards."""
FOOTINGS = 64

MOVE_BITS = 17


@inlined
def footing_of(column: int) -> int:
    return column >> FOOTING_SHIFT & FOOTINGS - 1


@inlined
def move_of(card: int, source: int, target: int, cleared: int) -> int:
    """A move, once `cleared` cards of the target and any in the card's way have gone to cells."""
    return cleared << 14 | card << 8 | source << 4 | target


@inlined
def parts_of(move: int) -> tuple[int, int, int, int]:
    return move >> 8 & 63, move >> 4 & 15, move & 15, move >> 14 & 7


@inlined
def _other_colour(pairs: int) -> int:
    """Both cards of the other colour, for each rank and colour whose first card is in the mask."""
    return ((pairs & CLUBS) << 2 | pairs >> 2 & CLUBS) * 3


@inlined
def children(cards: int) -> int:
    """The cards that can go on any of these."""
    return _other_colour(cards | cards >> 1) >> 4


@inlined
def parents(cards: int) -> int:
    return _other_colour(cards | cards >> 1) << 4 & ALL


@inlined
def wanted(home: int) -> int:
    return (home << 4 | ACES) & ~home & ALL


@inlined
def safe(home: int, is_bold: bool) -> int:
    """The wanted cards that go up at once.

    The site's rule keeps the shortest win. The bold one, Raymond's, keeps some win: whatever could
    go on the card can go up instead, and so can whatever could go on that.
    """
    covered = _other_colour(home & home >> 1)
    cards = covered << 4 | ACES | TWOS
    if is_bold:
        twins = (home & CLUBS * 5) << 1 | home >> 1 & CLUBS * 5
        cards |= covered << 8 & (twins << 12 | 0xF00)
    return cards & wanted(home)


@inlined
def without(footings: Ints, pile: int, cards: int) -> int:
    """A column's word, or the cells', once some of its free cards have left."""
    pile ^= cards
    return pile if pile & ALL else int(footings[footing_of(pile), UNCOVERED])


@inlined
def lift(footings: Ints, pile: int, source: int, card: int) -> tuple[int, int, int]:
    """Takes a card from a pile: the run that it leads, the cards over that, and what is left."""
    bit, over = 1 << card, 0
    while not pile & bit:
        over |= pile & ALL
        pile = footings[footing_of(pile), UNCOVERED]
    run = bit if source == CELLS else pile & 2 * bit - 1
    return run, over, without(footings, pile, run)


@inlined
def send_up(footings: Ints, at: Ints, is_bold: bool) -> None:
    """Plays the safe cards until none is left."""
    home, before = at[HOME], -1
    while home != before:
        before, going = home, safe(home, is_bold)
        home |= at[CELLS] & going
        at[CELLS] &= ~going
        for pile in range(COLUMNS):
            top = at[pile] & -at[pile] & going
            if top:
                at[pile] = without(footings, at[pile], top)
                home |= top
    at[HOME] = home


@inlined
def unload(at: Ints) -> None:
    """Moves cards from the cells on to any card that takes them. They can always go back."""
    for pile in range(COLUMNS):
        while at[CELLS] & children(at[pile] & -at[pile]):
            card = 1 << lowest(at[CELLS] & children(at[pile] & -at[pile]))
            at[pile] |= card
            at[CELLS] ^= card


@inlined
def play(footings: Ints, at: Ints, move: int, is_bold: bool) -> None:
    """Makes a move, and sends up the safe cards."""
    card, source, target, cleared = parts_of(move)
    for _ in range(cleared):
        top = at[target] & -at[target]
        at[target] = without(footings, at[target], top)
        at[CELLS] |= top
    run, over, left = lift(footings, at[source], source, card)
    if target == HOME:
        run, over = 1 << card, over | run ^ 1 << card
    at[source] = left
    at[target] |= run
    at[CELLS] |= over
    if target == HOME or (left & -left | at[CELLS] | run) & safe(at[HOME], is_bold):
        send_up(footings, at, is_bold)


PACKED = 4


@inlined
def pack(at: Ints, words: Ints) -> None:
    """Writes a position in four words: each has one bit of every card's pile, and two footings."""
    for bit in range(PACKED):
        word = (footing_of(at[2 * bit]) | footing_of(at[2 * bit + 1]) << 6) << FOOTING_SHIFT
        for pile in range(PILES):
            word |= at[pile] & ALL * (pile + 1 >> bit & 1)
        words[bit] = word


@inlined
def unpack(words: Ints, at: Ints) -> None:
    planes = words[0], words[1], words[2], words[3]
    for pile in range(PILES):
        cards = ALL
        for bit in range(PACKED):
            cards &= planes[bit] ^ (pile + 1 >> bit & 1) - 1
        footing = planes[pile >> 1] >> FOOTING_SHIFT + 6 * (pile & 1) & 63 if pile < CELLS else 0
        at[pile] = cards | footing << FOOTING_SHIFT


@inlined
def is_same(first: Ints, second: Ints) -> bool:
    """Whether two positions differ at most in the order of their columns."""
    if first[CELLS] != second[CELLS] or first[HOME] != second[HOME]:
        return False
    for pile in range(COLUMNS):
        if first[pile] != second[pile]:
            is_there = False
            for other in range(COLUMNS):
                is_there |= first[pile] == second[other]
            if not is_there:
                return False
    return True


END = 0xFF
"""Follows each column, and the cells, in a layout."""


def layout_of(state: State) -> bytes:
    layout: list[int] = []
    for pile in (*state.columns, state.free):
        layout += map(NUMBER.__getitem__, pile)
        layout.append(END)
    return bytes(layout)


@inlined
def lay_out(layout: bytes, footings: Ints, at: Ints) -> None:
    """Writes the position that a layout lists, and the table of its footings."""
    footings[0, UNCOVERED] = footings[0, BURIED] = 0
    pile, word, buried, seen, footing = 0, 0, 0, 0, 0
    for card in layout:
        if card == END:
            at[pile] = word
            pile, word, buried, footing = pile + 1, 0, 0, 0
            continue
        bit = 1 << int(card)
        if pile != CELLS and not children(word & -word) & bit:
            word = footing << FOOTING_SHIFT
        word, buried, seen, footing = word | bit, buried | bit, seen | bit, int(card) + 1
        footings[footing, UNCOVERED], footings[footing, BURIED] = word, buried
    at[HOME] = ALL ^ seen
