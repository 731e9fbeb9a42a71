"""How far a position looks from a win: a weighted sum over its piles, and the room that is left."""

from engine.compiled.jit import Ints, count, inlined, lowest
from engine.freecell.solver.model import (
    ALL,
    BURIED,
    CELLS,
    COLUMNS,
    END,
    HOME,
    UNCOVERED,
    footing_of,
    parents,
    safe,
    wanted,
)

# What each weight is paid for:
(
    CARD,  # a card that is not up
    RUN,  # a run that lies on a footing
    RUN_CARD,  # each card of such a run
    OVER_OWN_SUIT,  # a run over a lower card of one of its suits, which must move before it goes up
    OVER_LOWER,  # a run over any lower card
    CARD_OVER_LOWER,  # each card over a lower one
    OVER_PARENT,  # each card that a run could go on, and that lies under it
    OVER_WANTED,  # each card over one that could go up
    OVER_SAFE,  # the same, if that one would go up at once
    OVER_NEXT,  # each card over one that could go up next
    COLUMN,  # a column that is not empty
    LOW_BASE,  # each rank by which a column that is one run starts below a king
    CELL,  # a card in a cell
    CRAMPED,  # having no empty cell or column; each one halves it
    FOOTED,  # a column that is more than one run
    RUT,  # for a move that uncovers no new run, each two visits so far with as much left to do
) = range(16)

# More columns of the table of footings:
SUIT_ABOVE, RANK_ABOVE, FIXED_COST = range(2, 5)
"""The cards that are higher than one of its own in their suit; in any suit; its runs' cost."""
FOOTING_SIZE = 8


@inlined
def _run_cost(weights: Ints, footing: Ints, run: int) -> int:
    over_lower = run & footing[RANK_ABOVE]
    return int(
        footing[FIXED_COST]
        + weights[RUN_CARD] * count(run)
        + weights[OVER_OWN_SUIT] * (run & footing[SUIT_ABOVE] != 0)
        + weights[CARD_OVER_LOWER] * count(over_lower)
    )


@inlined
def weigh_footings(weights: Ints, layout: bytes, footings: Ints) -> None:
    """Fills in the rest of the table that `lay_out` began."""
    for part in (SUIT_ABOVE, RANK_ABOVE, FIXED_COST):
        footings[0, part] = 0
    for index in range(len(layout) - 1):
        card, cover = int(layout[index]), int(layout[index + 1])
        if card == END or cover == END:
            continue
        row = footings[card + 1]
        buried, column = row[BURIED], row[UNCOVERED]
        above = buried << 4
        for shift in (4, 8, 16, 32):
            above |= above << shift
        row[SUIT_ABOVE] = above & ALL
        row[RANK_ABOVE] = -(16 << (lowest(buried) & ~3)) & ALL
        under = footing_of(column)
        row[FIXED_COST] = (
            (_run_cost(weights, footings[under], column & ALL) if under else weights[FOOTED])
            + weights[RUN]
            + weights[OVER_LOWER] * (row[RANK_ABOVE] >> cover & 1)
            + weights[OVER_PARENT] * count(parents(1 << cover) & buried)
        )


@inlined
def column_cost(weights: Ints, footings: Ints, column: int, home: int) -> int:
    run, under = column & ALL, footing_of(column)
    if not under:
        below_king = 13 - (lowest(run) >> 2) - count(run) if run else 0
        return int(weights[LOW_BASE] * below_king)
    footing = footings[under]
    cost, buried = _run_cost(weights, footing, run), footing[BURIED]
    now, at_once = wanted(home), safe(home, True)
    cards = buried & (now | now << 4)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        depth = count((buried | run) ^ footings[card + 1, BURIED])
        # `OVER_NEXT`, `OVER_WANTED` or `OVER_SAFE`, chosen without a branch.
        weight = weights[OVER_NEXT - (now >> card & 1) * 2 + (at_once >> card & 1)]
        cost += depth * weight
    return cost


@inlined
def room_cost(weights: Ints, held: int, cells: int, empty_columns: int) -> int:
    """The cost of the cards `held` in cells, and of the lack of room."""
    used = count(held)
    return int(
        weights[CELL] * used
        + weights[COLUMN] * (COLUMNS - empty_columns)
        + (weights[CRAMPED] >> cells - used + empty_columns)
    )


@inlined
def position_cost(weights: Ints, footings: Ints, at: Ints, cells: int) -> int:
    home, empty_columns = at[HOME], 0
    if home == ALL:
        return 0
    cost = weights[CARD] * count(ALL ^ home)
    for pile in range(COLUMNS):
        cost += column_cost(weights, footings, at[pile], home)
        empty_columns += at[pile] == 0
    return int(cost + room_cost(weights, at[CELLS], cells, empty_columns))
