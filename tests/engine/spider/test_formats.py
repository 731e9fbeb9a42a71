import json
from random import Random

import pytest

from engine.spider import RULES, shuffle
from engine.spider.formats import WRITERS, read_deals, write_row

SETUP = shuffle(Random(1), suits=2)
TEXT = WRITERS["columns"].write(SETUP)
*COLUMNS, STOCK = TEXT.splitlines()
DRAWS = [" ".join(SETUP["stock"][at : at + 10]) for at in range(0, 50, 10)]


def setups(text):
    return [found.fault or found.setup for found in read_deals(text)]


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_whatever_is_written_reads_back(suits):
    deals = [shuffle(Random(seed), suits) for seed in (1, 2)]
    for write in (write_row, *(writer.write for writer in WRITERS.values())):
        assert setups("\n".join(map(write, deals))) == deals


@pytest.mark.parametrize(
    "lines",
    [
        [STOCK.replace("Stock", "Talon"), *COLUMNS],
        ["My Spider deal", "", *(f"Column {n}: {c}" for n, c in enumerate(COLUMNS, 1)), STOCK],
        [*(f"{n}. {c}" for n, c in enumerate(COLUMNS, 1)), "Stock:", *DRAWS],
        ["Stock:", *DRAWS, *COLUMNS],
        [*COLUMNS, *DRAWS],
        [TEXT.replace("<", "").replace(">", "").replace(" ", ", ").lower()],
        [TEXT.replace("TH", "10♥").replace("TS", "10S")],
    ],
)
def test_columns_as_people_type_them(lines):
    assert setups("\n".join(lines)) == [SETUP]


def test_solvitaire_deals_its_last_card_first():
    written = json.loads(WRITERS["solvitaire"].write(SETUP))
    assert written["stock"][-1].replace("10", "T") == SETUP["stock"][0]


def test_a_space_round_a_card_does_not_turn_it_face_up():
    assert setups(WRITERS["solvitaire"].write(SETUP).replace('h"', 'h "')) == setups(TEXT)


@pytest.mark.parametrize(
    ("start", "gap", "end"), [("> ", " ", ""), ("| ", " | ", " |"), ('"', '","', '"')]
)
def test_a_quoted_post_a_table_and_a_spreadsheets_file(start, gap, end):
    lines = (start + gap.join(line.split()) + end for line in TEXT.splitlines())
    assert setups("\n".join(lines)) == setups(TEXT)


def test_moves_may_be_one_text():
    text = json.dumps(SETUP | {"moves": "1. draw, 2. 3 : 1 – 7; 10:2-1. 4) DRAW"})
    moves = [RULES.read_move(move) for move in setups(text)[0]["moves"]]
    assert moves == ["draw", "3:1-7", "10:2-1", "draw"]


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        (COLUMNS, 10, "The stock is missing"),
        ([*COLUMNS[:9], STOCK], 9, "ten columns, not 9"),
        ([*COLUMNS, STOCK[:-3]], 11, "49 instead of 50. The deal lacks " + STOCK[-2:]),
        ([*COLUMNS, STOCK[:-2] + "1X"], 11, "“1X” is not a card"),
        ([*COLUMNS, STOCK[:-2] + "2C"], 1, "repeats 2C and lacks " + STOCK[-2:]),
        ([*DRAWS, STOCK], 1, "one column on each line"),
        ([f"2: {COLUMNS[0]}", *COLUMNS[1:], STOCK], 1, "Column 1 should come here"),
        ([" ".join(COLUMNS[0].split()[::-1]), *COLUMNS[1:], STOCK], 1, "last card alone"),
    ],
)
def test_a_fault_names_its_line_and_its_cause(lines, line, words):
    (found,) = read_deals("\n".join(lines))
    assert (found.line, words in str(found.fault)) == (line, True), found.fault
