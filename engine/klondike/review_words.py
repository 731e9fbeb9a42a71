"""The words of a Klondike review."""

from collections.abc import Sequence

from engine.cards import SUIT, Card, name
from engine.contract import Reason, Teacher, Tip
from engine.klondike import rules
from engine.klondike.notation import DRAW, split
from engine.klondike.reasons import STOPPED, is_home, why_it_lost
from engine.klondike.state import State
from engine.review.findings import GIVEN_UP, OVERLOOKED
from engine.text import Text

_STOCK_ORDER = Tip(
    Text("Upsetting the order of the stock"),
    Text(
        "Each card that you take regroups the threes behind it. Go through the stock once, then "
        "take the cards that you want from the last to the first."
    ),
)
_IN_THE_WAY = Tip(
    Text("Covering a card that had to go up"),
    Text("Before you build on a card, check whether its foundation will soon be ready for it."),
)
_CIRCLING = Tip(
    Text("Going round the stock past a move"),
    Text(
        "If a whole pass brings nothing, stop drawing. Try each column’s cards on the others and "
        "on the foundations, and then each card of the stock as it shows."
    ),
)
TIPS = {
    OVERLOOKED: _CIRCLING,
    GIVEN_UP: _CIRCLING,
    "left_buried": Tip(
        Text("Leaving a pile buried"),
        Text(
            "When two cards want one place, it usually belongs to the one with more face-down "
            "cards under it."
        ),
    ),
    "wrong_twin": Tip(
        Text("Giving a place to the wrong card"),
        Text(
            "Before you place a card, look for the other one of its rank and colour, and ask "
            "which of the two needs the place more."
        ),
    ),
    "too_soon": Tip(
        Text("Filling a place too soon"),
        Text(
            "A move that is possible isn’t always useful. Keep a place open until filling it "
            "turns a card over or lets another card move."
        ),
    ),
    "wrong_king": Tip(
        Text("Choosing the wrong king"),
        Text(
            "Empty columns are scarce. Keep one for a king that covers face-down cards, or whose "
            "colour lets a waiting queen move."
        ),
    ),
    "sent_up": Tip(
        Text("Sending a card up too soon"),
        Text(
            "Before you send a card up, look for the two cards that could lie on it. While one of "
            "them still needs a place, there is no hurry."
        ),
    ),
    "covered": _IN_THE_WAY,
    "pinned": _IN_THE_WAY,
    "regrouped": _STOCK_ORDER,
    "out_of_reach": _STOCK_ORDER,
    "drew_past": Tip(
        Text("Drawing past a needed card"),
        Text("Before each draw, look at the top of the waste: it may not come round again."),
    ),
}


def prepares(state: State, move: str) -> bool:
    """Drawing known cards, shifting a run between twins, or bringing a card back."""
    if move == DRAW:
        return not state.unturned
    card, column = split(move)
    is_shifted = any(card in other.face_up[1:] for other in state.columns)
    return column is not None and (is_home(state, card) or is_shifted)


def say_moves(state: State, moves: Sequence[str]) -> Text:
    before, index = state, 0
    while index + 1 < len(moves) and (moves[index] == DRAW or prepares(before, moves[index])):
        before, index = rules.apply(before, moves[index]), index + 1
    if moves[index] == DRAW:
        if state.waste:
            return Text("draw past %(card)s", card=name(state.waste[-1]))
        return Text("draw new cards")
    card, last = split(moves[index])[0], _say_card_move(before, moves[index])
    if index == 0:
        return last
    if moves[0] != DRAW:
        return Text("%(first)s, then %(last)s", first=_say_card_move(state, moves[0]), last=last)
    if card not in state.waste + state.stock:
        return Text("draw, then %(last)s", last=last)
    return Text("draw until %(card)s shows, then %(last)s", card=name(card), last=last)


def _say_card_move(state: State, move: str) -> Text:
    card, column = split(move)
    if column is None:
        return Text("send up %(card)s", card=name(card))
    if (cards := state.columns[column].cards) and is_home(state, card):
        return Text("bring %(card)s back on to %(top)s", card=name(card), top=name(cards[-1]))
    if cards:
        return Text("put %(card)s on %(top)s", card=name(card), top=name(cards[-1]))
    return Text("put %(card)s in empty column %(number)s", card=name(card), number=column + 1)


def say_played(state: State, move: str) -> Text:
    if move == DRAW and not state.stock:
        return Text("turned the waste back over")
    if move == DRAW and state.waste:
        return Text("drew past %(card)s", card=name(state.waste[-1]))
    if move == DRAW:
        return Text("drew from the stock")
    card, column = split(move)
    if column is None:
        return Text("sent up %(card)s", card=name(card))
    if cards := state.columns[column].cards:
        return Text("moved %(card)s on to %(top)s", card=name(card), top=name(cards[-1]))
    return Text("moved %(card)s to empty column %(number)s", card=name(card), number=column + 1)


def say_aim(card: Card) -> Text:
    if card:
        return Text("wait, and draw in search of %(card)s", card=name(card))
    return Text("wait, and draw to see the rest of the stock")


def say_shown(before: State, after: State) -> Text:
    turned = [
        new.face_up[0]
        for old, new in zip(before.columns, after.columns, strict=True)
        if new.hidden < old.hidden
    ]
    if turned:
        return Text("The move turned over %(card)s.", card=name(turned[0]))
    return Text("The stock brought %(card)s.", card=name(after.waste[-1]))


def say_reason(state: State, move: str | None, reason: Reason) -> Text:
    card = reason["piece"]
    if reason["kind"] == "unseen" or move is None:
        return _say_unseen(state, card)
    if reason["kind"] == STOPPED:
        return Text("After it, %(card)s can’t make the move that the win needs.", card=name(card))
    if reason["kind"] == OVERLOOKED:
        return Text(
            "The stock went all the way round with nothing played, though %(card)s could move.",
            card=name(card),
        )
    if reason["kind"] == GIVEN_UP:
        return Text(
            "Play went in circles from here until the game ended, though %(card)s could move. "
            "That gave away the chance that was left.",
            card=name(card),
        )
    if move == DRAW:
        return _say_drawn_past(state, card)
    moved = split(move)[0]
    names = {"card": name(card), "moved": name(moved)}
    match reason["kind"]:
        case "sent_up":
            return Text(
                "It sent up %(moved)s, which was still needed in the columns as a place for "
                "%(card)s.",
                **names,
            )
        case "kept_up":
            return Text(
                "It sent up %(moved)s, but the card under it on the foundation had to come back "
                "as a place for %(card)s.",
                **names,
            )
        case "covered":
            return Text(
                "It covered %(card)s with %(moved)s, and so kept it from going up in time.",
                **names,
            )
        case "pinned":
            return Text(
                "Another card had to step off %(card)s to let it go up, but this move gave that "
                "card’s new place to %(moved)s.",
                **names,
            )
        case "regrouped":
            return Text(
                "The stock is drawn in threes, so taking %(moved)s changed which cards come to "
                "the top. Now %(card)s won’t be there when it is needed.",
                **names,
            )
        case "out_of_reach":
            return Text(
                "The stock is drawn in threes, so taking %(moved)s changed which cards come to "
                "the top, and put %(card)s out of reach.",
                **names,
            )
        case "wrong_king":
            taken = Text(
                "It gave the only empty column to %(moved)s, but %(card)s needed it more.", **names
            )
        case _:
            taken = Text(
                "There was one place for %(moved)s and %(card)s, and %(card)s needed it more.",
                **names,
            )
    if follower := reason.get("follower"):
        why = Text(
            "The win then puts %(other)s on it, a card that %(moved)s couldn’t take.",
            other=name(follower),
            moved=name(moved),
        )
    else:
        why = (_say_where_it_lay if reason.get("is_open") else _say_where)(state, card, moved)
    return Text("%(first)s %(second)s", first=taken, second=why)


def _say_where_it_lay(state: State, card: Card, moved: Card) -> Text:
    for number, (cards, hidden) in enumerate(state.columns, 1):
        if card in cards[:hidden]:
            return Text(
                "That card is face down in column %(n)s, and needs the place once it turns over.",
                n=number,
            )
    return _say_where(state._replace(unturned=0), card, moved)


def _say_where(state: State, card: Card, moved: Card) -> Text:
    """Where the player knew the card to be."""
    if (index := rules.column_of(state, card)) is not None:
        match state.columns[index].hidden:
            case 0:
                return Text("Moving that card would have emptied column %(n)s.", n=index + 1)
            case 1:
                return Text(
                    "That card covers the last face-down card of column %(n)s.", n=index + 1
                )
            case hidden:
                return Text(
                    "That card covers %(count)s face-down cards in column %(n)s.",
                    count=hidden,
                    n=index + 1,
                )
    if card in state.waste + state.stock[: len(state.stock) - state.unturned]:
        return _say_waiting(state, card, moved)
    if state.unturned:
        return Text("That card hadn’t shown yet, and could be face down in a column.")
    return Text("That card wasn’t in the stock, so it had to be face down in a column.")


def _say_waiting(state: State, card: Card, moved: Card) -> Text:
    """What a card of the stock or waste had to gain from the place, where that is plain to see."""
    pile = Text("the waste") if card in state.waste else Text("the stock")
    if _shields_others(state, card):
        return Text(
            "That card was waiting in %(pile)s, and playing it would have brought other cards "
            "within reach.",
            pile=pile,
        )
    if state.foundations[SUIT[card]] < state.foundations[SUIT[moved]]:
        return Text(
            "That card was waiting in %(pile)s, and its foundation was further from taking it.",
            pile=pile,
        )
    return Text("That card was waiting in %(pile)s.", pile=pile)


def _shields_others(state: State, card: Card) -> bool:
    in_reach = state.reachable()
    if card not in in_reach:
        return False
    while state.waste[-1:] != (card,):
        state = rules.apply(state, DRAW)
    return not set(state._replace(waste=state.waste[:-1]).reachable()) <= set(in_reach)


def _say_drawn_past(state: State, card: Card) -> Text:
    if card in rules.apply(state, DRAW).reachable():
        return Text(
            "It drew past %(card)s, which was needed. Getting back to it takes one of the few "
            "passes.",
            card=name(card),
        )
    return Text(
        "It drew past %(card)s, which was needed, and which drawing alone won’t bring back.",
        card=name(card),
    )


def _say_unseen(state: State, card: Card) -> Text:
    for number, column in enumerate(state.columns, 1):
        if card in column.cards:
            return Text(
                "The card to blame is %(card)s, face down in column %(n)s. Had it lain elsewhere, "
                "the game could have been won.",
                card=name(card),
                n=number,
            )
    return Text(
        "The card to blame is %(card)s, still unseen in the stock. Had it lain elsewhere, the "
        "game could have been won.",
        card=name(card),
    )


REVIEW_WORDS = Teacher[State](
    say_moves=say_moves,
    say_reason=say_reason,
    tips=TIPS,
    prepares=prepares,
    only_looks=lambda state, move: move == DRAW and state.unturned > 0,
    say_aim=say_aim,
    say_played=say_played,
    why_it_lost=why_it_lost,
    say_shown=say_shown,
)
