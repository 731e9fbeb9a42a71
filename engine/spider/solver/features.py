"""Describes a seen position to the network, as a list of small facts.

Each kind of fact has a block of rows in the network, and each case of it one row. No fact names a
suit or a column.
"""

from itertools import accumulate

from engine.cards import KING
from engine.compiled.jit import Ints, count, inlined, shared
from engine.spider.solver.model import RANK_BITS, Record, Records
from engine.spider.state import COLUMNS, RUNS

FLOOR, FACE_DOWN, FIT, HIGHER, LOWER = range(5)
"""What a run lies on. The last two are cards that it couldn't be moved to."""

# The size of each block is the product of the cases that its comment lists.
_SIZES = (
    5 * KING,  # A run: what it lies on, its highest rank.
    KING * KING,  # Its highest rank, its length.
    KING * 4,  # Its length, how deep it lies.
    2 * 5 * 6 * 3,  # Before a draw?, what it lies on, the runs on it, its best home.
    2 * KING * 4,  # Before a draw?, its lowest rank, the runs on it.
    2 * 6 * 9,  # A column: before a draw?, face-down cards, runs.
    6 * 7,  # Face-down cards, face-up knots.
    2 * 3 * 5 * 4 * 3,  # Before a draw?, face-down cards, runs with no home, empty columns, runs.
    2 * 4 * 3 * 4,  # A rank: before a draw?, runs that need a home, homes on offer, unseen homes.
    5 * KING,  # A suit: ranks in sight, its longest run.
    KING + 1,  # Its ranks that lie under no knot.
    2 * 6 * 5,  # The table: before a draw?, draws left, empty columns.
    6 * RUNS,  # Draws left, finished runs.
    45,  # Face-down cards.
    2 * 2 * 11,  # Before a draw?, an empty column?, the chance that the next card finds a home.
    2 * 11,  # Before a draw?, the chance that it is a home for a run on a knot.
    COLUMNS + 1,  # Columns with no face-down card.
    32,  # Face-up knots.
    KING * 6 * 3,  # A run that needs a home: its highest rank, face-down cards, the knots on it.
    KING * 6,  # A rank, its unseen cards.
)
(
    _BASE, _SPAN, _LENGTH, _HOME, _END, _COLUMN, _KNOTS, _DIGGING, _RANK, _SUIT, _SHALLOW,
    _EMPTIES, _FINISHED, _HIDDEN, _FINDS_HOME, _IS_HOME, _CLEARED, _ALL_KNOTS, _BLOCKING,
    _UNSEEN, FACTS,
) = accumulate(_SIZES, initial=0)  # fmt: skip
MOST_FACTS = 720
_ONES = 0x11111111111111
"""A count for each rank takes four bits of one number."""


@inlined
def _lies_on(under: Record, rank: int) -> int:
    if under["size"] == 0:
        return FACE_DOWN if under["hidden"] else FLOOR
    if under["low"] == rank + 1:
        return FIT
    return HIGHER if under["low"] > rank else LOWER


@inlined
def _note(facts: Ints, fact: int) -> None:
    facts[0] += 1
    facts[facts[0]] = fact


@shared
def describe(cells: Records, node: Record, facts: Ints) -> None:
    """Writes the number of facts in `facts[0]`, and then the facts."""
    facts[0] = 0
    drawing, empties = 0 if node["turns"] else 1, int(node["empties"])
    # Masks of cards, with 16 bits for each suit, and counts by rank.
    ends = in_sight = shallow = longest = offers = seen = needs = wanted = 0
    hidden = cleared = knots = 0
    for column in range(COLUMNS):
        cell = cells[node["tops"][column]]
        if cell["size"]:
            ends |= 1 << cell["card"] - cell["size"] + 1
            offers += 1 << 4 * cell["low"]
    for column in range(COLUMNS):
        top = cell = cells[node["tops"][column]]
        above, homeless, down = 0, 0, min(top["hidden"], 5)
        while cell["size"]:
            under, card, size = cells[cell["under"]], cell["card"], cell["size"]
            rank, depth = card & RANK_BITS, top["knots"] - cell["knots"]
            base = _lies_on(under, rank)
            homes = (offers >> 4 * (rank + 1) & 15) - (top["low"] == rank + 1)
            home = 1 + (ends >> card + 1 & 1) if homes else 0
            _note(facts, _BASE + base * KING + rank - 1)
            _note(facts, _SPAN + (rank - 1) * KING + size - 1)
            _note(facts, _LENGTH + (size - 1) * 4 + (min(depth + 1, 3) if above else 0))
            _note(facts, _HOME + ((drawing * 5 + base) * 6 + min(above, 5)) * 3 + home)
            _note(facts, _END + (drawing * KING + cell["low"] - 1) * 4 + min(above, 3))
            cards = (1 << size) - 1 << card - size + 1
            in_sight |= cards
            shallow |= 0 if depth else cards
            longest |= 1 << card - rank + size - 1
            seen += (_ONES & (1 << 4 * size) - 1) << 4 * cell["low"]
            if base != FIT:
                _note(facts, _BLOCKING + ((rank - 1) * 6 + down) * 3 + min(depth, 2))
                needs += 1 << 4 * rank
                wanted |= 0 if above or home else 2 << rank
            homeless += not home
            above += 1
            cell = under
        face_up_knots = max(top["knots"] - top["hidden"], 0)
        _note(facts, _COLUMN + (drawing * 6 + down) * 9 + min(above, 8))
        if above:
            _note(facts, _KNOTS + down * 7 + min(face_up_knots, 6))
            digging = ((drawing * 3 + min(down, 2)) * 5 + min(homeless, 4)) * 4 + min(empties, 3)
            _note(facts, _DIGGING + digging * 3 + min(above - 1, 2))
        hidden += top["hidden"]
        cleared += not top["hidden"]
        knots += face_up_knots
    for suit in range(4):
        lengths, length = longest >> 16 * suit & 0xFFFF, 0
        if lengths:
            while lengths >> length + 1:
                length += 1
            ranks = count(in_sight >> 16 * suit & 0xFFFF)
            _note(facts, _SUIT + max(ranks - 9, 0) * KING + length)
            _note(facts, _SHALLOW + count(shallow >> 16 * suit & 0xFFFF))
    copies = min((node["cards"] + COLUMNS * node["draws"] + KING - 1) // KING, RUNS)
    all_unseen, finds_home, is_home = 1, 0, 0
    for rank in range(1, KING + 1):
        unseen = max(copies - (seen >> 4 * rank & 15), 0)
        _note(facts, _UNSEEN + (rank - 1) * 6 + min(unseen, 5))
        all_unseen += unseen
        finds_home += unseen if offers >> 4 * (rank + 1) & 15 else 0
        is_home += unseen if wanted >> rank & 1 else 0
        if rank > 1:
            need, offer = min(needs >> 4 * (rank - 1) & 15, 3), min(offers >> 4 * rank & 15, 2)
            _note(facts, _RANK + ((drawing * 4 + need) * 3 + offer) * 4 + min((unseen + 1) // 2, 3))
    _note(facts, _EMPTIES + (drawing * 6 + node["draws"]) * 5 + min(empties, 4))
    _note(facts, _FINISHED + node["draws"] * RUNS + RUNS - max(copies, 1))
    _note(facts, _HIDDEN + min(hidden, 44))
    _note(facts, _FINDS_HOME + (drawing * 2 + min(empties, 1)) * 11 + 11 * finds_home // all_unseen)
    _note(facts, _IS_HOME + drawing * 11 + 11 * is_home // all_unseen)
    _note(facts, _CLEARED + cleared)
    _note(facts, _ALL_KNOTS + min(knots, 31))
