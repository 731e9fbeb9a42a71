"""A guided deal, and short lessons on FreeCell's main ideas."""

from itertools import cycle

from engine.cards import DECK, RANK, SUIT, SUITS
from engine.contract import Json
from engine.lessons import Lesson, Sequel, step
from engine.text import Text


def _deal(columns: str, free: str = "", up: tuple[int, ...] = (4, 4, 4, 4)) -> Json:
    """A setup from the cards that a lesson uses.

    The others go under them, the kings deepest, except in a column that starts with `^`.
    """
    written = columns.split("|")
    shown = [column.lstrip("^").split() for column in written]
    used = {card for pile in (*shown, free.split()) for card in pile}
    spare = [card for card in DECK if card not in used and RANK[card] > up[SUIT[card]]]
    under: list[list[str]] = [[] for _ in written]
    takers = [pile for pile, column in zip(under, written, strict=True) if column[0] != "^"]
    for card, pile in zip(sorted(spare, key=lambda card: -RANK[card]), cycle(takers)):
        pile.append(card)
    return {
        "tableau": [deep + top for deep, top in zip(under, shown, strict=True)],
        "free": free.split(),
        "foundations": dict(zip(SUITS, up, strict=True)),
    }


_PLAY = Sequel(
    Text("Play an easy deal"), {"variant": "freecell4", "deal": "winnable", "level": "easy"}
)

FIRST_GAME = Lesson(
    "first-game",
    Text("Learn FreeCell in two minutes"),
    Text("Win a whole deal, one move at a time."),
    (
        step(
            Text("Start a foundation"),
            Text(
                "You win by sending every card up, each suit from its ace to its king. Send up "
                "the ace of spades: tap it, or drag it."
            ),
            "AS-F",
            _deal(
                "6C 5S AS|6H AH 4D|6S AC 5D|2S 4C 3H|AD 3D 3C|6D 5C 4S|5H 3S 2H|4H 2D 2C",
                up=(0, 0, 0, 0),
            ),
        ),
        step(
            Text("Build down"),
            Text(
                "Columns go down in alternating colours. Put the 4 of diamonds on the 5 of "
                "spades, and send up the ace that it covered."
            ),
            "4D-1 AH-F",
        ),
        step(
            Text("Use a free cell"),
            Text(
                "Each of the four cells holds one card. The 5 of diamonds fits nowhere, so put it "
                "in a cell, and send up the ace of clubs."
            ),
            "5D-C AC-F",
        ),
        step(
            Text("Win the cell back"),
            Text("Empty cells are your room to move. Put the 5 of diamonds on the 6 of spades."),
            "5D-3",
        ),
        step(
            Text("Move a run"),
            Text(
                "Cards in order move together, if you have the room. Put the 4 of clubs, with its "
                "3, on the 5 of diamonds. Then send up the 2 of spades."
            ),
            "4C-3 2S-F",
        ),
        step(
            Text("Dig out the last ace"),
            Text(
                "Two cards cover the ace of diamonds: find a place for each in the columns. Once "
                "every card can go up in turn, the game finishes by itself."
            ),
            "3C-1 3D-6",
        ),
    ),
    _PLAY,
    is_guided_deal=True,
)

ROOM = Lesson(
    "room",
    Text("How many cards can move"),
    Text("Long runs need empty cells and empty columns."),
    (
        step(
            Text("One more for each cell"),
            Text(
                "You can move one card, and one more for each empty cell. Put the 6 of clubs on "
                "the 7 of hearts. Now three can move: put the 9 of hearts on the 10 of spades."
            ),
            "6C-3 9H-2",
            _deal("5S 9H 8S 7D|TS|7H|5C QD|5D JC|5H 9S|6H QH|6S JS", free="6C KD KH"),
        ),
        step(
            Text("Twice as many for a column"),
            Text(
                "An empty column doubles what you can move. Put the 7 of clubs on the 8 of "
                "diamonds. Now four can move: put the jack of hearts on the queen of spades."
            ),
            "7C-4 JH-2",
            _deal("5S JH TC 9H 8S|QS|^7C|5C 8D|5D JC|5H 7S|6H JS|6S 9D", free="KC KD KH"),
        ),
    ),
    _PLAY,
)

CELLS = Lesson(
    "cells",
    Text("Borrow cells, and give them back"),
    Text("Most games are lost with every cell full."),
    (
        step(
            Text("Look for the way out first"),
            Text(
                "One cell is left. The 8 of clubs may have it, since the 9 of diamonds in its "
                "column will soon take it back. Put the 8 in the cell."
            ),
            "8C-C",
            _deal("5S 9D 6H 8C|TS|7S|5C QD|5D JD|5H 9S|6D QH|6S JH", free="KC KD KH"),
        ),
        step(
            Text("Give it back"),
            Text(
                "Find places for the 6 of hearts and the 9 of diamonds. Then put the 8 on the 9, "
                "and send up the 5 of spades."
            ),
            "6H-3 9D-2 8C-2 5S-F",
        ),
    ),
    _PLAY,
)

EMPTY_COLUMNS = Lesson(
    "empty-columns",
    Text("Make an empty column"),
    Text("It is worth more than a cell."),
    (
        step(
            Text("Clear the shortest column"),
            Text("Column 3 has only two cards. Find a place for each of them in the columns."),
            "6S-2 9D-4",
            _deal("5H 5S KH QC|7H|^9D 6S|TC|5C 8H|5D 9C|6D JS|6H 8D", free="KC KD"),
        ),
        step(
            Text("Spend it on something"),
            Text(
                "An empty column takes any card, with its run. Move the king of hearts there, and "
                "send up the two 5s that it covered."
            ),
            "KH-3 5S-F 5H-F",
        ),
    ),
    _PLAY,
)

PATIENCE = Lesson(
    "sending-up",
    Text("Don’t send cards up too soon"),
    Text("A card on a foundation never comes back."),
    (
        step(
            Text("Keep a card that is needed"),
            Text(
                "The 7 of hearts could go up, but it is the only place for the 6 of clubs, and "
                "the cells are full. Put the 6 on it, and send up the 5 of spades."
            ),
            "6C-2 5S-F",
            _deal(
                "5C 5S 6C|6S 7H|5D 9C|6D JS|7D QS|7C 9S|7S JC|8D QC",
                free="KC KD KH KS",
                up=(4, 4, 6, 4),
            ),
        ),
        step(
            Text("Send it up when its work is done"),
            Text(
                "Send up the 5 and the 6 of clubs. The other black 6 is next to go, so nothing "
                "needs the 7 of hearts any more: send it up too."
            ),
            "5C-F 6C-F 7H-F",
        ),
    ),
    _PLAY,
)

LESSONS = (FIRST_GAME, CELLS, ROOM, EMPTY_COLUMNS, PATIENCE)
