"""A guided deal, and short lessons on Spider's main ideas."""

from engine.contract import Json
from engine.lessons import Lesson, Sequel, filled_in, step
from engine.spider.deal import COLUMN_SIZES, STOCK_SIZE, deck_of
from engine.text import Text


def _deal(suits: int, columns: str, stock: str = "", moves: str = "") -> Json:
    piles = filled_in(deck_of(suits), columns, COLUMN_SIZES, stock, STOCK_SIZE)
    return {"suits": suits, **piles, "moves": moves.split()}


_ONE_SUIT = Sequel(Text("Play one suit"), {"variant": "spider1", "deal": "winnable"})
_TWO_SUITS = Sequel(Text("Play two suits"), {"variant": "spider2", "deal": "winnable"})

FIRST_GAME = Lesson(
    "first-game",
    Text("Learn Spider in two minutes"),
    Text("Build a run from the king down to the ace, one move at a time."),
    (
        step(
            Text("Build down"),
            Text(
                "A card goes on the next rank up. Put the 10 on the jack in column 3: tap it, or "
                "drag it. The card under it turns over."
            ),
            "4:1-3",
            _deal(
                1,
                "KS|QS AS|JS KS|TS 7S|7S 4S 9S|AS|KS|7S|AS|9S 8S 7S 6S 5S",
                stock="3S 2S AS 9S 5S JS 5S 9S 7S JS",
            ),
        ),
        step(
            Text("Move a run"),
            Text(
                "Cards of one suit that run down move together. Put the jack and the 10 on the "
                "queen, and then all three on the king in column 1."
            ),
            "3:2-2 2:3-1",
        ),
        step(
            Text("Empty a column"),
            Text(
                "Put the 9 from the last column on your run, and go on with each card that turns "
                "over there, until the column is empty."
            ),
            "10:1-1 " * 5,
        ),
        step(
            Text("Use the empty column"),
            Text(
                "An empty column takes any card. Move the 7 there from column 5, and put the "
                "card that it hid on your run."
            ),
            "5:1-10 5:1-1",
        ),
        step(
            Text("Draw new cards"),
            Text(
                "Nothing else fits, so tap the stock, the face-down cards in the corner: it deals "
                "a card on every column. You have five draws, and no column may be empty."
            ),
            "draw",
        ),
        step(
            Text("Finish a run"),
            Text(
                "Add the 2, and then the ace in column 3. A run from king to ace leaves the "
                "table, and eight of them win the game."
            ),
            "2:1-1 3:1-1",
        ),
    ),
    _ONE_SUIT,
    is_guided_deal=True,
)

ORDER = Lesson(
    "order",
    Text("Move in the right order"),
    Text("The same cards can turn one card over, or three."),
    (
        step(
            Text("High cards first"),
            Text(
                "The 4 fits on the 5, but two suits can’t move together, so the 5 would be "
                "stuck. Move the 5 first, and then the 4."
            ),
            "2:1-3 1:1-3",
            _deal(2, "4S KH|5H 9S|6S|AH|9H|KS|JH|AS|9S|KH"),
        ),
        step(
            Text("Count before you move"),
            Text("Three cards can be turned here. Start with the highest card that has a place."),
            "7:1-4 2:1-4 9:1-4",
            _deal(2, "KH|8H 4S|4S|TH|KS|4H|9S AH|AS|7S KS|AH"),
        ),
    ),
    _TWO_SUITS,
)

SUITS = Lesson(
    "suits",
    Text("Follow suit"),
    Text("Any suit will hold a card, but only its own lets it move on."),
    (
        step(
            Text("Choose its own suit"),
            Text(
                "The 8 fits on both nines. Put it on the 9 of hearts, and the pair can move "
                "together later."
            ),
            "1:1-4",
            _deal(2, "8H TS|9S|KH|9H 5S|2S|KS|5H|2H|5S|KH", stock="4H QS 7H 3S 9H AS JH 6S TH 2S"),
        ),
        step(
            Text("Move them together"),
            Text("A 10 has turned up. Move the 9 and the 8 of hearts onto it."),
            "4:2-1",
        ),
        step(
            Text("Tidy before a draw"),
            Text(
                "A draw covers every column, so join what you can first. The 6 of hearts lies on "
                "a spade: move it to its own suit, and then draw."
            ),
            "2:1-1 draw",
            _deal(
                2,
                "6H 7H|7S|KH|TH|2S|KS|4H|2H|TS|4S",
                stock="5H QS 9H 3S 9S AS JH 6S 8H 2S",
                moves="1:1-2",
            ),
        ),
    ),
    _TWO_SUITS,
)

EMPTY_COLUMN = Lesson(
    "empty-column",
    Text("Make the most of an empty column"),
    Text("Borrow it, win it back, and only then spend it."),
    (
        step(
            Text("Borrow it"),
            Text(
                "The 8 of hearts pins the 9 of spades. Park the 8 in the empty column, and put "
                "the 9 on the 10."
            ),
            "1:1-10 1:1-3",
            _deal(
                2,
                "9S KH|8H KS|TS|7S|KH|4S|4H 6H|6H|4S|6S 5S 4S 3S 2S",
                stock="5H QS 9H 3S JS AS JH 6S 8H 2H",
                moves="10:1-4 " * 5 + "2:1-1",
            ),
        ),
        step(
            Text("Win it back"),
            Text("Put the 8 back on the 9. You have turned a card, and the column is empty again."),
            "10:1-3",
        ),
        step(
            Text("Not for a king"),
            Text(
                "A king goes on no card, so it would keep the column until its run is finished. "
                "Fill the column with the 4 from column 7, which turns a card too, and then draw."
            ),
            "7:1-10 draw",
        ),
    ),
    _TWO_SUITS,
)

LESSONS = (FIRST_GAME, ORDER, SUITS, EMPTY_COLUMN)
