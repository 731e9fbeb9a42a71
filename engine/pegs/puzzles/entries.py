"""The catalogue's data. The figures are traditional."""

from typing import NamedTuple

from engine.pegs.boards import ENGLISH, FRENCH, Layout
from engine.text import Text


class Entry(NamedTuple):
    id: str
    name: Text
    board: Layout
    start: str = ""
    empty: str = ""
    """In place of `start`: the holes to empty on a full board."""
    target: str = ""
    diagonal: bool = False


NAMED = (
    Entry("latin-cross", Text("Latin cross"), FRENCH, start="35 43 44 45 46 55"),
    Entry("triangle", Text("Triangle"), FRENCH, start="23 33 34 43 44 45 53 54 63"),
    Entry(
        "maltese-cross",
        Text("Maltese cross"),
        FRENCH,
        empty="44",
        target="13 15 24 31 34 37 42 43 45 46 51 54 57 64 73 75",
    ),
    Entry(
        "letter-m",
        Text("Letter M"),
        FRENCH,
        empty="33 53",
        target="22 23 24 25 26 35 44 55 62 63 64 65 66",
    ),
    Entry(
        "greek-cross",
        Text("Cross of nine"),
        FRENCH,
        start="24 34 42 43 44 45 46 54 64",
        target="44",
    ),
    Entry(
        "fireplace",
        Text("Fireplace"),
        FRENCH,
        start="34 35 36 37 45 46 47 54 55 56 57",
        target="44",
    ),
    Entry(
        "calvary",
        Text("Calvary"),
        FRENCH,
        start="25 31 32 35 41 42 43 44 45 46 47 51 52 55 65",
        target="45",
    ),
    Entry(
        "pyramid", Text("Pyramid"), FRENCH, start="14 24 25 34 35 36 44 45 46 47 54 55 56 64 65 74"
    ),
    Entry(
        "double-cross",
        Text("Double cross"),
        FRENCH,
        start="14 22 24 26 33 34 35 41 42 43 44 45 46 47 53 54 55 62 64 66 74",
        target="44",
    ),
    Entry(
        "five-crosses",
        Text("Five interlaced crosses"),
        FRENCH,
        start="14 23 24 25 32 34 36 41 42 43 44 45 46 47 52 54 56 63 64 65 74",
        target="44",
    ),
    Entry(
        "pentagon",
        Text("Pentagon"),
        FRENCH,
        start="14 23 24 25 32 33 34 35 36 42 43 44 45 46 47 52 53 54 55 56 63 64 65 74",
        target="44",
    ),
    Entry(
        "tilted-square",
        Text("Tilted square"),
        FRENCH,
        start="14 23 24 25 32 33 34 35 36 41 42 43 45 46 47 52 53 54 55 56 63 64 65 74",
        target="44",
    ),
    Entry(
        "octagon",
        Text("Octagon"),
        FRENCH,
        start="14 22 23 24 25 26 32 33 34 35 36 41 42 43 44 45 46 47 "
        "52 53 54 55 56 62 63 64 65 66 74",
        target="44",
    ),
    Entry(
        "square-25",
        Text("Square of twenty-five"),
        FRENCH,
        start="22 23 24 25 26 32 33 34 35 36 42 43 44 45 46 52 53 54 55 56 62 63 64 65 66",
        target="44",
    ),
    Entry(
        "ring-and-cross",
        Text("Cross in a ring"),
        FRENCH,
        empty="44",
        target="13 14 15 22 26 31 34 37 41 43 44 45 47 51 54 57 62 66 73 74 75",
    ),
    Entry(
        "equator",
        Text("Equator"),
        FRENCH,
        empty="44",
        target="13 14 15 22 24 26 31 34 37 41 44 47 51 54 57 62 64 66 73 74 75",
    ),
    Entry(
        "four-in-ring",
        Text("Four in a ring"),
        FRENCH,
        empty="44",
        target="13 14 15 22 26 31 33 35 37 41 47 51 53 55 57 62 66 73 74 75",
    ),
    Entry(
        "cross-potent",
        Text("Cross potent"),
        FRENCH,
        empty="44",
        target="13 14 15 24 31 34 37 41 42 43 45 46 47 51 54 57 64 73 74 75",
    ),
    Entry(
        "twelve",
        Text("The twelve"),
        FRENCH,
        empty="44",
        target="13 14 15 31 37 41 47 51 57 73 74 75",
    ),
    Entry(
        "letter-d",
        Text("Letter D"),
        FRENCH,
        empty="44",
        target="31 32 33 34 35 36 37 41 47 51 57 62 66 73 74 75",
    ),
    Entry(
        "letter-e",
        Text("Letter E"),
        FRENCH,
        empty="44",
        target="31 32 33 34 35 36 37 41 44 47 51 54 57",
    ),
    Entry(
        "letter-i",
        Text("Letter I"),
        FRENCH,
        empty="13 73",
        target="31 37 41 42 43 44 45 46 47 51 57",
    ),
    Entry("letter-l", Text("Letter L"), FRENCH, empty="33", target="22 23 24 25 26 32 42 52 62"),
    Entry(
        "letter-n",
        Text("Letter N"),
        FRENCH,
        empty="33 52",
        target="22 23 24 25 26 35 44 53 62 63 64 65 66",
    ),
    Entry(
        "corner-to-corner",
        Text("Corsair (corner to opposite corner)"),
        FRENCH,
        empty="37",
        target="51",
    ),
    Entry(
        "english-wall",
        Text("Wall"),
        ENGLISH,
        empty="44",
        target="13 14 15 23 25 31 32 33 35 36 37 41 47 51 52 53 55 56 57 63 65 73 74 75",
    ),
    Entry(
        "english-square",
        Text("Hollow square"),
        ENGLISH,
        empty="44",
        target="33 34 35 43 45 53 54 55",
    ),
    Entry(
        "english-pinwheel",
        Text("Pinwheel"),
        ENGLISH,
        empty="44",
        target="15 24 31 33 35 42 46 53 55 57 64 73",
    ),
    Entry(
        "english-arrow",
        Text("Arrow"),
        ENGLISH,
        start="25 31 32 35 36 41 42 43 44 45 46 47 51 52 55 56 65",
        target="44",
    ),
    Entry(
        "english-diamond",
        Text("Diamond"),
        ENGLISH,
        start="14 23 24 25 32 33 34 35 36 41 42 43 45 46 47 52 53 54 55 56 63 64 65 74",
        target="44",
    ),
    Entry(
        "reader",
        Text("The reader and his audience"),
        FRENCH,
        empty="44",
        target="13 14 15 22 26 31 37 41 44 47 51 57 62 66 73 74 75",
    ),
    Entry(
        "diag-french-centre",
        Text("French centre game, diagonals allowed"),
        FRENCH,
        empty="44",
        target="44",
        diagonal=True,
    ),
    Entry(
        "diag-english-centre",
        Text("English centre game, diagonals allowed"),
        ENGLISH,
        empty="44",
        target="44",
        diagonal=True,
    ),
    Entry(
        "diag-square-9",
        Text("Square of nine, diagonals allowed"),
        FRENCH,
        start="33 34 35 43 44 45 53 54 55",
        diagonal=True,
    ),
    Entry(
        "diag-pinwheel",
        Text("Small pinwheel, diagonals allowed"),
        ENGLISH,
        start="15 24 31 34 42 43 45 46 54 57 64 73",
        diagonal=True,
    ),
    Entry(
        "diag-63-41",
        Text("One diagonal jump, diagonals allowed"),
        FRENCH,
        start="52 63",
        target="41",
        diagonal=True,
    ),
    Entry("english33-44-44", Text("English centre game"), ENGLISH, empty="44", target="44"),
)

# Up to symmetry: each starting hole that can be solved, and its finishing holes not named above.
FINISHES = {
    ENGLISH: {
        "44": "14",
        "13": "13 43 46 73",
        "14": "14 41 44 74",
        "23": "23 53 56",
        "24": "24 51 54",
        "33": "33 36",
        "34": "31 34 64",
    },
    FRENCH: {"13": "15 42 45 75", "24": "31 34 64", "34": "24 51 54"},
}

HOLE_NAMES = {
    "44": Text("in the centre"),
    "34": Text("next to the centre"),
    "33": Text("at an inner corner"),
    "24": Text("two holes from the centre"),
    "23": Text("on the side of an arm"),
    "14": Text("in the middle of an edge"),
    "13": Text("at a corner"),
}
