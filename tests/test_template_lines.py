"""Templates have no formatter to keep their lines short enough to read."""

from klondike_site import paths

LONGEST = 120


def test_no_template_line_is_too_long():
    files = sorted(paths.TEMPLATES.rglob("*.*"))
    assert files
    too_long = [
        f"{file.relative_to(paths.ROOT)}:{number}"
        for file in files
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1)
        if len(line) > LONGEST
    ]
    assert not too_long, "\n".join(too_long)
