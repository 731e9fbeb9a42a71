"""Moves that the server has not had yet: offline, across a reload, and behind a refusal."""

import time

import pytest
from playwright.sync_api import expect

from engine.contract import Budget
from engine.pegs import RULES as PEGS
from engine.pegs.puzzles import PUZZLES
from tests.browser.table import (
    at_table,
    card,
    cards_in,
    game_on,
    settle,
    sit,
    stock,
    tool,
    type_jump,
)
from tests.factories import guest, peg_game, play
from tests.positions import filled, position

ACES = filled(position("AS", "AH", "2S", "9H", "8S"))


def actions_of(game):
    return list(game.steps.order_by("version").values_list("action", flat=True))[1:]


def two_aces_offline(page):
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_contain_text("Your game is saved")
    for code in ("AS", "AH"):
        card(page, code).click()
    expect(page.locator("#offline")).to_contain_text("2 moves are waiting")
    return game_on(page)


@pytest.mark.parametrize("leave", ["reload", "close", "stay"])
def test_moves_made_offline_land_once(browse, leave):
    page = at_table(browse, ACES)
    game, context = two_aces_offline(page), page.context
    if leave == "close":
        page.close()
    elif leave == "reload":
        page.goto("about:blank")
    context.set_offline(False)
    again = sit(page if leave == "reload" else context.new_page(), game)
    settle(again, 2)
    if leave == "stay":
        settle(page, 2)
        expect(page.locator("#notice")).to_be_hidden()
    assert actions_of(game) == ["AS-F", "AH-F"]
    assert again.evaluate("localStorage.length") == 0


def test_moves_made_while_the_server_is_dead_survive_a_reload(browse, server):
    page = at_table(browse, ACES)
    stock(page).click()
    settle(page, 1)
    game = game_on(page)
    server.kill()
    try:
        for target in (card(page, "AS"), stock(page), card(page, "8S")):
            target.click()
        expect(page.locator("#offline")).to_contain_text("3 moves are waiting")
        with pytest.raises(Exception, match="ERR_CONNECTION_REFUSED"):
            page.reload()
    finally:
        server.start()
    settle(sit(page, game), 4)
    page.reload()
    settle(sit(page), 4)
    assert actions_of(game) == ["draw", "AS-F", "draw", "8S-4"]


def test_waiting_moves_are_dropped_and_counted_if_another_table_moved_first(browse):
    page = at_table(browse, ACES)
    game = two_aces_offline(page)
    page.goto("about:blank")
    play(game, "draw")
    page.context.set_offline(False)
    sit(page, game)
    expect(page.locator("#notice")).to_contain_text("2 moves made here were dropped")
    assert (actions_of(game), cards_in(page, 1)) == (["draw"], ["AS"])


def test_a_tap_that_cannot_be_shown_offline_is_never_played(browse):
    page = at_table(browse, ACES)
    game = two_aces_offline(page)
    for target in (card(page, "2S"), tool(page, "undo"), tool(page, "hint")):
        target.click()
        expect(page.locator("#notice")).to_contain_text("so it was not played")
        page.locator("#notice [data-dismisses]").click()
    page.context.set_offline(False)
    settle(page, 2)
    stock(page).click()
    settle(page, 3)
    assert actions_of(game) == ["AS-F", "AH-F", "draw"]
    assert not game_on(page).assisted


@pytest.mark.parametrize(
    ("line", "left", "reason"),
    [
        ("46-44 65-63 25-45", "65-63 25-45", "The 1 move after it was not played"),
        ("46/44, 65/45/43 25/45", "45/43 25/45", "43"),
        ("46-44 oops 25-45", "oops 25-45", "“oops” is not a jump"),
    ],
)
def test_a_typed_line_stops_at_a_refused_jump(browse, line, left, reason):
    page = sit(browse(player := guest()), peg_game(player, "english33-44-44"))
    type_jump(page, line)
    expect(page.get_by_label("Type a jump")).to_have_value(left)
    expect(page.locator("#notice")).to_contain_text(reason)
    assert actions_of(game_on(page)) == ["46/44", "65/45"][: 1 + ("65/45" in line)]


def test_the_solvers_longest_answer_can_be_pasted(browse):
    start = PEGS.start(PUZZLES["corner-to-corner"].setup)
    line = ", ".join(PEGS.solver().solve(start, Budget(120, time.monotonic)).moves)
    assert len(line) > 200
    page = sit(browse(player := guest()), peg_game(player, "corner-to-corner"))
    page.get_by_label("Type a jump").focus()
    page.keyboard.insert_text(line)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
