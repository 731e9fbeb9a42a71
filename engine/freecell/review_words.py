"""The words of a FreeCell review."""

from collections.abc import Sequence

from engine.cards import name
from engine.contract import Reason, Teacher, Tip
from engine.freecell import reasons
from engine.freecell.notation import CELL, FOUNDATION, split
from engine.freecell.purposes import lands_on, purpose_of
from engine.freecell.state import State
from engine.text import Text

TIPS = {
    reasons.NO_WAY_OUT: Tip(
        Text("Filling a cell with a card that has no way out"),
        Text(
            "Before you put a card in a cell, find the card that it will later go on. Take most "
            "care over the last cell."
        ),
    ),
    reasons.CELL_NEEDED: Tip(
        Text("Giving a cell to the wrong card"),
        Text(
            "Before you dig in a column, count the cells that it will take. Start only if you "
            "have enough, and can see how to win some back."
        ),
    ),
    reasons.EMPTY_COLUMN: Tip(
        Text("Spending an empty column"),
        Text(
            "An empty column takes a whole run, and doubles what you can move. Fill it only when "
            "that frees something that you need."
        ),
    ),
    reasons.ROOM: Tip(
        Text("Leaving no room for a run"),
        Text(
            "Move long runs first, while cells and columns are empty: each one that you fill "
            "shortens what you can move."
        ),
    ),
    reasons.SENT_UP: Tip(
        Text("Sending a card up too soon"),
        Text(
            "Before you send a card up, look for the two cards that could lie on it. While one of "
            "them still needs a place, there is no hurry."
        ),
    ),
    reasons.BURIED: Tip(
        Text("Burying a needed card"),
        Text(
            "Before you build on a column, look at what lies in it. Low cards must come out "
            "early, and each card that you add is one more to move."
        ),
    ),
    reasons.PLACE_TAKEN: Tip(
        Text("Giving a place to the wrong card"),
        Text(
            "Before you place a card, look for the other one of its rank and colour, and ask "
            "which of the two needs the place more."
        ),
    ),
    reasons.PLACE_REMOVED: Tip(
        Text("Taking away a place"),
        Text("Nothing can go on a card in a cell. First see whether another card needs it."),
    ),
}


def say_played(state: State, move: str) -> Text:
    card, spot = split(move)
    if spot == FOUNDATION:
        return Text("sent up %(card)s", card=name(card))
    if spot == CELL:
        return Text("moved %(card)s to a cell", card=name(card))
    if top := lands_on(state, move):
        return Text("moved %(card)s on to %(top)s", card=name(card), top=name(top))
    return Text("moved %(card)s to empty column %(number)s", card=name(card), number=spot)


def say_moves(state: State, moves: Sequence[str]) -> Text:
    return Text(
        "%(move)s, which %(purpose)s",
        move=_say_move(state, moves[0]),
        purpose=purpose_of(state, moves),
    )


def _say_move(state: State, move: str) -> Text:
    card, spot = split(move)
    if spot == FOUNDATION:
        return Text("send up %(card)s", card=name(card))
    if spot == CELL:
        return Text("put %(card)s in a cell", card=name(card))
    if top := lands_on(state, move):
        return Text("put %(card)s on %(top)s", card=name(card), top=name(top))
    return Text("put %(card)s in empty column %(number)s", card=name(card), number=spot)


def say_reason(state: State, move: str | None, reason: Reason) -> Text:
    assert move is not None
    moved, spot = split(move)
    names = {"moved": name(moved), "card": name(reason["piece"])}
    match reason["kind"]:
        case reasons.SENT_UP:
            return Text(
                "It sent up %(moved)s, which was still needed in the columns as a place for "
                "%(card)s.",
                **names,
            )
        case reasons.BURIED:
            return Text("It buried %(card)s, which the winning line has to move.", **names)
        case reasons.PLACE_TAKEN:
            return Text(
                "There was one place for %(moved)s and %(card)s, and %(card)s needed it more.",
                **names,
            )
        case reasons.PLACE_REMOVED:
            return Text(
                "It took %(moved)s off the columns, where the winning line builds on it with "
                "%(card)s.",
                **names,
            )
        case reasons.NO_WAY_OUT:
            loss = Text("Whatever is played next, that card can never come out again.")
        case reasons.ROOM:
            loss = Text("That left too little room to move %(card)s with its run.", **names)
        case _:
            loss = Text("The winning line needs that space for %(card)s.", **names)
    return Text("%(first)s %(second)s", first=_say_filled(state, spot, name(moved)), second=loss)


def _say_filled(state: State, spot: str, moved: Text) -> Text:
    if spot != CELL:
        return Text("It spent an empty column on %(moved)s.", moved=moved)
    if state.empty_cells == 1:
        return Text("It filled the last cell with %(moved)s.", moved=moved)
    return Text("It filled a cell with %(moved)s.", moved=moved)


REVIEW_WORDS = Teacher[State](
    say_moves=say_moves,
    say_reason=say_reason,
    tips=TIPS,
    why_it_lost=reasons.why_it_lost,
    say_played=say_played,
)
