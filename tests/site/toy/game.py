"""A small card game that the site's source has never heard of: discard a hand, highest first."""

from engine.cards import DECK, RANK
from engine.contract import Illegal, Rules, Unreadable
from engine.text import Text
from games.kinds.base import Kind, Variant
from games.kinds.measures import FEWEST_MOVES, MOST_WINS


def legal(hand):
    return [card for card in hand if RANK[card] == max(map(RANK.get, hand))]


def read_move(text):
    if text not in DECK:
        raise Unreadable(Text("That is not a card."))
    return text


def apply(hand, move):
    if read_move(move) not in legal(hand):
        raise Illegal(Text("Discard the highest card."))
    return tuple(card for card in hand if card != move)


RULES = Rules(
    kind="highest",
    revision=1,
    set_up=lambda setup: tuple(setup["hand"]),
    read_move=read_move,
    legal=legal,
    apply=apply,
    automatic=lambda hand: [],
    click=lambda hand, moves: {move: move for move in moves},
    view=lambda hand: {"hand": list(hand), "left": 0},
    notes=lambda hand: {},
    secrets=lambda hand: {},
    unseen=lambda hand: 0,
    won=lambda hand: not hand,
    stuck=lambda hand: False,
    score=lambda hand: 9 - len(hand),
    count_moves=lambda hand, steps: steps,
    quick_hint=lambda hand: None,
    dump=lambda hand: {"hand": list(hand)},
    load=lambda snapshot: tuple(snapshot["hand"]),
)

KIND = Kind(
    "highest",
    "Highest first",
    tuple(
        Variant(
            f"hand{size}",
            "highest",
            f"Hand of {size}",
            options={"size": str(size)},
            measures=(FEWEST_MOVES, MOST_WINS),
            shuffle=lambda randomness, size=size: {"hand": randomness.sample(DECK, size)},
            scores=range(10),
        )
        for size in (3, 5)
    ),
)
