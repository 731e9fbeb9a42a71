"""Positions as the compiled search sees them.

A card is a number, four to a rank, and a set of cards is a mask. A position is ten piles of one
word each: the columns, the cells and the foundations. A column's word is the mask of the run that
ends it, and above that its *footing*, which names the cards under the run. Those have not moved
since the search began, so one table describes them for every position.
"""

from engine.cards import RANKS
from engine.compiled.jit import Ints, inlined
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

MOVE_BITS = 14


@inlined
def footing_of(column: int) -> int:
    return column >> FOOTING_SHIFT & FOOTINGS - 1


@inlined
def move_of(card: int, source: int, target: int) -> int:
    return card << 8 | source << 4 | target


@inlined
def parts_of(move: int) -> tuple[int, int, int]:
    return move >> 8 & 63, move >> 4 & 15, move & 15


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
def carried(pile: int, source: int, card: int) -> int:
    """The cards that move with a card, itself included."""
    return 1 << card if source == CELLS else pile & (2 << card) - 1


@inlined
def without(footings: Ints, pile: int, cards: int) -> int:
    """A column's word, or the cells', once some of its free cards have left."""
    pile ^= cards
    return pile if pile & ALL else int(footings[footing_of(pile), UNCOVERED])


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
def play(footings: Ints, before: Ints, move: int, after: Ints, is_bold: bool) -> None:
    """Writes the position after a move and the safe cards that follow it."""
    for pile in range(PILES):
        after[pile] = before[pile]
    card, source, target = parts_of(move)
    cards = carried(before[source], source, card)
    left = without(footings, before[source], cards)
    after[source] = left
    after[target] |= cards
    if target == HOME or left & -left & safe(before[HOME], is_bold):
        send_up(footings, after, is_bold)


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
