"""The solver's hints: which move to hint at, and how to say why."""

from engine.cards import name
from engine.compiled.jit import Ints, lowest
from engine.contract import Budget, Hint, OutOfBudget
from engine.klondike import quick_hint, rules
from engine.klondike.notation import DRAW, split, to_foundation
from engine.klondike.solver.expand import next_step
from engine.klondike.solver.guessing import TURN, blinded
from engine.klondike.solver.masks import CARDS, mask_of
from engine.klondike.solver.model import CARD, RISE, WASTE_BITS, Position, encode, legal
from engine.klondike.solver.options import looking_first, options, way_back
from engine.klondike.solver.pruning import forced_rises
from engine.klondike.solver.sampling import Option, best_moves
from engine.klondike.solver.vegas import best_scoring_moves
from engine.klondike.state import State
from engine.text import Text


def advise(state: State, budget: Budget) -> Hint:
    if budget.spent():
        return quick_hint.advise(state)
    try:
        return _advise(blinded(state), budget)
    except OutOfBudget:
        return quick_hint.advise(state)


def _advise(state: State, budget: Budget) -> Hint:
    deal, at = encode(state)
    piles = [state.waste, *(column.cards for column in state.columns)]
    at_hand = mask_of(pile[-1] for pile in piles if pile)
    if forced := forced_rises(deal, at, legal(deal, at)[1] & at_hand):
        card = CARDS[lowest(forced)]
        return Hint(
            to_foundation(card),
            Text("Send up %(card)s: the columns no longer need it.", card=name(card)),
        )
    if choices := options(state, deal, at):
        if _can_look_first(state, at):
            choices = looking_first(at, choices)
        move = _choose(state, deal, at, choices, budget)
        if move == TURN:
            return _explain_turn(state, deal, at)
        return _explain(state, move if state.is_vegas else _settle(state, move, budget))
    if (back := way_back(deal, at)) is not None and _stays_down(state, back, budget):
        return Hint(
            next_step(state, back),
            Text("Bring %(card)s back down: another card can go on it.", card=name(CARDS[back])),
        )
    return quick_hint.NOTHING_USEFUL


def _can_look_first(state: State, at: Position) -> bool:
    """Whether the stock has unseen cards, and drawing them puts no card out of reach."""
    return bool(state.unturned and not state.is_vegas and not at.key & WASTE_BITS)


def _stays_down(state: State, card: int, budget: Budget) -> bool:
    """In Vegas a card comes back only if the next hint finds that worth its five points."""
    if not state.is_vegas:
        return True
    after = rules.apply(state, next_step(state, card))
    return _advise(after, budget).move != to_foundation(CARDS[card])


def _choose(state: State, deal: Ints, at: Position, choices: list[Option], budget: Budget) -> int:
    moves = (best_scoring_moves if state.is_vegas else best_moves)(state, deal, at, choices, budget)
    return min(moves, key=lambda move: _distance(state, move))


def _settle(state: State, move: int, budget: Budget) -> int:
    """The move that drawing towards `move` would end with.

    In draw 3, a draw can put cards out of reach and so change the choice. A move in the columns
    that would win out on the way is better played now, without the draws.
    """
    while state.draw > 1 and not state.unturned and next_step(state, move) == DRAW:
        state = rules.apply(state, DRAW)
        deal, at = encode(state)
        move = _choose(state, deal, at, options(state, deal, at), budget)
        if not at.key & WASTE_BITS:
            break
    return move


def _distance(state: State, move: int) -> tuple[int, bool]:
    """Among equals the nearest card is played, so that none is drawn past and fetched later."""
    soonest = state.reachable()
    card = CARDS[move & CARD] if move != TURN else None
    return soonest.index(card) if card in soonest else -1, not move & RISE


def _explain_turn(state: State, deal: Ints, at: Position) -> Hint:
    to_column, rising = legal(deal, at)
    if _can_look_first(state, at) and (to_column | rising) & mask_of(state.waste[-1:]):
        return Hint(
            DRAW,
            Text(
                "Draw: see the whole stock before you play from it. This card will come round "
                "again."
            ),
        )
    return Hint(DRAW, Text("Draw: the stock holds cards that you haven’t seen."))


def _explain(state: State, move: int) -> Hint:
    card, step = CARDS[move & CARD], next_step(state, move)
    covering = [column.face_up[0] for column in state.columns if column.hidden]
    if step == DRAW:
        reason = Text("Draw until you reach %(card)s.", card=name(card))
    elif (shifted := split(step)[0]) != card:
        reason = Text(
            "Move %(card)s so that %(freed)s can go to its foundation.",
            card=name(shifted),
            freed=name(card),
        )
    elif card in covering:
        reason = Text("Move %(card)s to turn a hidden card over.", card=name(card))
    elif move & RISE:
        reason = Text("Send %(card)s to its foundation.", card=name(card))
    elif card in state.waste:
        reason = Text("Bring %(card)s into play from the waste.", card=name(card))
    else:
        reason = Text("Move %(card)s to free a column for a king.", card=name(card))
    return Hint(step, reason)
