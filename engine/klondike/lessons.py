"""A guided deal, and short lessons on Klondike's main ideas."""

from engine.cards import DECK
from engine.contract import Json
from engine.klondike.deal import COLUMN_SIZES, STOCK_SIZE
from engine.lessons import Lesson, Sequel, filled_in, step
from engine.text import Text


def _deal(columns: str, stock: str = "", moves: str = "", draw: int = 1) -> Json:
    piles = filled_in(DECK, columns, COLUMN_SIZES, stock, STOCK_SIZE)
    return {"draw": draw, **piles, "moves": moves.split()}


_PLAY = Sequel(Text("Play Klondike"), {"variant": "draw1", "first": "1", "resume": "1"})

_COLUMNS = "8S|9D 7D|AH 2H JD|7H 6C 4D JS|KC 2C 8D QS KD|JH 2S 3S 9H 9S JC|4H 4S 5D 6H 7S 8C TH"
_STOCK = "QH 7C AS KS KH TD QD TC QC TS 8H 9C 6D 6S 5H 5S 5C AD 3H 4C 2D 3C 3D AC"
_UNTIL_THE_END = """
    AH-F 2H-F 7H-1 6C-1 8S-2 KC-1 draw QH-1 draw draw AS-F draw draw draw draw draw TC-3 9D-3 draw
    draw TS-6 draw draw draw draw 6S-2 draw 5H-2 draw draw draw AD-5 draw 3H-F 4H-F 4S-2 5D-3 5C-7
    4D-7 draw 4C-3 draw draw 3C-7 2D-7 draw 3D-2 2C-2 draw JS-1 AC-7 draw draw 7C-5 6H-5 draw KS-4
    draw draw TD-1 draw QD-4 draw draw draw 9C-1 8D-1 JH-5 2S-F 3S-F 9H-5 8H-6 7S-6 8C-5 9S-7 7D-5
    draw 6D-7 draw 5S-7 draw draw KH-2
"""

FIRST_GAME = Lesson(
    "first-game",
    Text("Learn Klondike in two minutes"),
    Text("Start a deal and win it, one move at a time."),
    (
        step(
            Text("Start a foundation"),
            Text(
                "You win by sending every card up, each suit from its ace to its king. Tap the ace "
                "of hearts, or drag it up. Then send up the 2 that turns over."
            ),
            "AH-F 2H-F",
            _deal(_COLUMNS, _STOCK),
        ),
        step(
            Text("Build down"),
            Text(
                "Columns go down in alternating colours. Put the red 7 on the black 8. A black 6 "
                "turns over: put it on the 7."
            ),
            "7H-1 6C-1",
        ),
        step(
            Text("Move a run"),
            Text("Cards in order move together. Put the 8, with its 7 and its 6, on the red 9."),
            "8S-2",
        ),
        step(
            Text("Fill the empty column"),
            Text("Only a king can go to an empty column. Move the king of clubs there."),
            "KC-1",
        ),
        step(
            Text("Draw a card"),
            Text(
                "Nothing else fits, so tap the stock, the face-down pile in the corner. Put the "
                "queen that you draw on the king."
            ),
            "draw QH-1",
        ),
        step(
            Text("Keep drawing"),
            Text(
                "A card that fits nowhere stays on the waste, and comes round again once the stock "
                "is empty. Draw until you find an ace, and send it up."
            ),
            "draw draw AS-F",
        ),
        step(
            Text("Later in the same game"),
            Text(
                "Put the queen of spades, with its run, on the king of hearts. Then draw the last "
                "card and place it. With nothing left to turn, the game finishes by itself."
            ),
            "QS-2 draw QC-5",
            _deal(_COLUMNS, _STOCK, _UNTIL_THE_END),
        ),
    ),
    _PLAY,
    is_guided_deal=True,
)

FACE_DOWN = Lesson(
    "face-down",
    Text("Turn cards over first"),
    Text("Most games are lost with cards still face down."),
    (
        step(
            Text("The columns before the waste"),
            Text(
                "Both black 6s fit on the 7 of hearts. The one on the waste will come round again, "
                "so move the one that turns a card over."
            ),
            "6C-2",
            _deal("4C|7H|JD|6C 9D|KS|4S|JH", stock="6S", moves="draw"),
        ),
        step(
            Text("The deepest pile first"),
            Text(
                "Both red 9s fit on the 10 of spades, and both turn a card over. Move the one that "
                "has more cards under it."
            ),
            "9H-3",
            _deal("4C|9D|TS|KS|4S|6C|9H QC"),
        ),
    ),
    _PLAY,
)

KINGS = Lesson(
    "kings",
    Text("Choose your king"),
    Text("An empty column is worth only the king that fills it."),
    (
        step(
            Text("No king, no hurry"),
            Text(
                "Both red 5s fit on the 6 of spades. One would empty a column, but no king is "
                "there to use it. Move the other, which turns a card over."
            ),
            "5D-3",
            _deal("5H|9C|6S|QC|5D 3H|9S|3D"),
        ),
        step(
            Text("Look at the queens"),
            Text(
                "Two kings want the empty column. The queen of clubs covers six cards and needs a "
                "red king. Move that king, and put the queen on it."
            ),
            "KH-1 QC-1",
            _deal("AS|9C|4D|KH 7S|9S|KS|QC 4H", moves="AS-F"),
        ),
    ),
    _PLAY,
)

_LOW_HEARTS = "AH|2H 4C|3H 9D|JD|9H|7D|2S KS"

SENDING_UP = Lesson(
    "sending-up",
    Text("Don’t send cards up too soon"),
    Text("Aces and twos can always go. Higher cards may still have work to do."),
    (
        step(
            Text("Keep a card that is needed"),
            Text(
                "The 3 of hearts could go up, but it is the only place for the 2 of spades, which "
                "covers six cards. Put the 2 on it."
            ),
            "2S-3",
            _deal(_LOW_HEARTS, moves="AH-F 2H-F"),
        ),
        step(
            Text("Bring a card back"),
            Text(
                "This time the 3 went up too soon. Drag it back onto the 4 of clubs, or tap it and "
                "then the 4. Now the 2 of spades has its place."
            ),
            "3H-2 2S-2",
            _deal(_LOW_HEARTS, moves="AH-F 2H-F 3H-F"),
        ),
    ),
    _PLAY,
)

DRAW_THREE = Lesson(
    "draw-three",
    Text("Reach more cards in draw 3"),
    Text("Each card that you take changes what the next pass shows."),
    (
        step(
            Text("Only the top card plays"),
            Text("In draw 3 the stock turns three cards at a time. Draw, and place the top one."),
            "draw 8H-2",
            _deal("4C|9S|JD|4S|JH|6C|6S", stock="KD 2D 8H AS QH 9C", draw=3),
        ),
        step(
            Text("A card out of reach"),
            Text("Draw again. The ace of spades shows, but under two cards that fit nowhere."),
            "draw",
        ),
        step(
            Text("Go round again"),
            Text(
                "You took one card ahead of the ace, so next time it lands on top. Draw to the end "
                "of the stock, tap once more to put the waste back, then draw and send the ace up."
            ),
            "draw " * 8 + "AS-F",
        ),
    ),
    _PLAY,
)

LESSONS = (FIRST_GAME, FACE_DOWN, KINGS, SENDING_UP, DRAW_THREE)
