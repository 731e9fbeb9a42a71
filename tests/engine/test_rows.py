"""What the readers of every game share: titles, rows, JSON and encodings."""

import json

import pytest

from engine.documents import below_title, decode, lines_of
from engine.reading.rows import read_setups
from engine.registry import COMMAND_LINES
from tests.positions import easy_deal

SETUPS = {"klondike": easy_deal()[0], "pegs": {"board": "english33", "start": ["45", "46"]}}


@pytest.fixture(params=SETUPS)
def kind(request):
    return request.param


def read(kind, data):
    text = data if isinstance(data, str) else decode(data)
    return list(read_setups(text, kind, COMMAND_LINES[kind].formats))


def outline(rows):
    return [(row.line, row.fault is None) for row in rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_lines_keep_their_numbers_however_the_file_was_saved(kind, encoding, newline):
    first, last = (
        json.dumps(SETUPS[kind] | {"id": id}, ensure_ascii=False) for id in ("é", "a\u2028b")
    )
    rows = read(kind, newline.join([first, "", "  ", last, ""]).encode(encoding))
    assert [(row.line, row.setup["id"]) for row in rows] == [(1, "é"), (4, "a\u2028b")]


def test_another_encoding_spoils_only_the_rows_that_it_changes(kind):
    rows = [json.dumps(SETUPS[kind] | {"id": id}, ensure_ascii=False) for id in ("é", "e")]
    spoilt, whole = read(kind, "\n".join(["Mes préférés", *rows]).encode("cp1252"))
    assert (spoilt.line, whole.setup["id"]) == (2, "e")
    assert "Save the file as UTF-8" in str(spoilt.fault)


@pytest.mark.parametrize("indent", [None, 1])
def test_setups_may_be_alone_in_a_list_or_in_exports(kind, indent):
    setup = SETUPS[kind]
    export = {"kind": kind, "setup": setup, "steps": []}
    for value, count in ((setup, 1), ([setup] * 2, 2), (export, 1), ({"games": [export] * 3}, 3)):
        rows = read(kind, json.dumps(value, indent=indent))
        assert [row.setup for row in rows] == [setup] * count


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id" 1}', "(column 7)"),
        ('{"id": NaN}', "NaN"),
        ('{"id": 1e999}', "too large"),
        ('{"id": [-1E400]}', "too large"),
        ('{"id": ' + "9" * 400 + ".0}", "too large"),
        ("[" * 100_000, "not JSON"),
        ("[1]", "one JSON object"),
        ("{} {}", "Something follows"),
        ('{"kind": "chess", "setup": {}}', "another game: chess"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_line_names_its_cause(kind, line, cause):
    (found,) = read(kind, line)
    assert cause in str(found.fault)


def test_only_what_is_above_the_first_row_is_a_title(kind):
    row = json.dumps(SETUPS[kind])
    text = f"My deals\n====\n```json\n# first\n{row}\nMore deals\n{row}\n// last\n```\nThanks"
    assert outline(read(kind, text)) == [(5, True), (6, False), (7, True), (10, False)]


def test_words_that_may_be_a_bad_row_are_no_title(kind):
    row, indented = json.dumps(SETUPS[kind]), json.dumps(SETUPS[kind], indent=1)
    assert outline(read(kind, "Only words")) == [(1, False)]
    assert outline(read(kind, "oops\n{")) == [(1, False), (2, False)]
    assert outline(read(kind, f'"id": 1}}\n{row}')) == [(1, False), (2, True)]
    assert outline(read(kind, f"not json\n{row}")) == [(1, False), (2, True)]
    assert outline(read(kind, f"my deals:\n{row}")) == [(2, True)]
    assert outline(read(kind, f"my deals\n{indented}")) == [(2, True)]


def test_json_lines_keep_a_result_for_each_bad_line(kind):
    good = json.dumps(SETUPS[kind])
    lines = ["not json", "{", good, '{"id": "cut",', "Oops", "[1]", '{"id": [', good]
    assert outline(read(kind, "\n".join(lines))) == [(n, n in (3, 8)) for n in range(1, 9)]


def test_a_game_keeps_the_lines_that_only_look_like_a_comment_or_a_title():
    def is_drawn(text):
        return set(text) <= set("#xo")

    lines = below_title(lines_of("Start\n# mine\nxxoxx\n##ooo##", is_drawn), is_drawn)
    assert lines == [(3, "xxoxx"), (4, "##ooo##")]
