import pytest

from engine.cli.rows import numbered_lines
from engine.contract import Unreadable
from engine.documents import read_row


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_lines_keep_their_numbers_however_the_file_was_saved(encoding, newline):
    data = newline.join(['{"id": "é"}', "", "  ", '{"id": "a\u2028b"}', ""]).encode(encoding)
    rows = [(number, read_row(line)) for number, line in numbered_lines(data)]
    assert rows == [(1, {"id": "é"}), (4, {"id": "a\u2028b"})]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not JSON"),
        ('{"id": NaN}', "NaN"),
        ("[" * 100_000, "not JSON"),
        ("[1]", "one JSON object"),
        (" " * 1_000_001, "over 1000000 characters"),
    ],
    ids=["cut", "nan", "deep", "array", "long"],
)
def test_a_bad_line_names_its_cause(line, cause):
    with pytest.raises(Unreadable, match=cause):
        read_row(line)


def test_a_title_comments_and_a_code_fence_are_no_rows():
    data = b'My deals\n```json\n# first\n{"id": 1}\noops\n// last\n```\n'
    assert numbered_lines(data) == [(4, '{"id": 1}'), (5, "oops")]
    assert numbered_lines(b"only words") == [(1, "only words")]
    assert numbered_lines(b'"id": 1}\n{}')[0] == (1, '"id": 1}')
