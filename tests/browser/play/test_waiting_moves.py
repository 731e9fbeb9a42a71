"""Moves that the server has not had yet: offline, across a reload, and behind a refusal."""

import time

import pytest
from playwright.sync_api import expect

from engine.contract import Budget
from engine.pegs import RULES as PEGS
from engine.pegs.puzzles import PUZZLES
from tests.browser.driving import (
    actions_of,
    agree,
    at_table,
    card,
    cards_in,
    game_on,
    play_out,
    settle,
    sit,
    stock,
    tool,
    type_jump,
    until,
)
from tests.factories import account, guest, klondike_game, lost_game, peg_game, play
from tests.positions import filled, position

ACES = filled(position("AS", "AH", "2S", "9H", "8S"))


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


def three_draws_in_a_closed_tab(page):
    """Returns the game, and another tab, which has its connection back."""
    game, context = game_on(page), page.context
    context.set_offline(True)
    for _ in range(3):
        stock(page).click()
    expect(page.locator("#offline")).to_contain_text("3 moves are waiting")
    page.close()
    context.set_offline(False)
    return game, context.new_page()


@pytest.mark.parametrize("address", ["/", "/games/", "/rules/"])
def test_a_second_game_played_offline_is_sent_from_any_page(browse, address):
    page = at_table(browse)
    play_out(page, ["draw"])
    page.get_by_role("button", name="New game").click()
    page.get_by_label("Draw 3").check()
    with page.expect_navigation():
        page.get_by_role("button", name="Deal", exact=True).click()
    game, page = three_draws_in_a_closed_tab(sit(page))
    page.goto(address)
    if address == "/":
        settle(page, 3)
    elif address == "/games/":
        expect(page.locator(".in-progress li", has_text="Draw 3")).to_contain_text("3 moves")
    else:
        until(page, lambda: not page.evaluate("localStorage.length"))
    assert (game.mode, actions_of(game)) == ("draw3", ["draw"] * 3)


def test_no_deal_goes_ahead_of_waiting_moves(browse):
    old = lost_game(player := guest())
    game, page = three_draws_in_a_closed_tab(sit(browse(player), klondike_game(player)))
    page.route(f"**{game.get_absolute_url()}actions/", lambda route: route.abort())
    deal = sit(page, old).locator("#result").get_by_role("button", name="New game")
    deal.click()
    expect(page.locator(".start-error")).to_contain_text("can’t be reached")
    assert actions_of(game) == []
    page.unroute_all()
    deal.click()
    expect(page.locator("#confirm")).to_contain_text("3 moves")
    with page.expect_navigation():
        agree(page)
    assert actions_of(game) == ["draw", "draw", "draw", "resign"]


@pytest.mark.parametrize("has_gone", [False, True])
def test_any_page_counts_the_moves_that_came_too_late(browse, has_gone):
    game, page = three_draws_in_a_closed_tab(at_table(browse, ACES))
    game.delete() if has_gone else play(game, "AS-F")
    page.goto("/games/")
    expect(page.locator("main .alert")).to_contain_text("3 moves that you made without a")
    assert page.evaluate("localStorage.length") == 0


def test_moves_wait_for_their_own_player(browse):
    game, page = three_draws_in_a_closed_tab(at_table(browse))
    cookies = page.context.cookies()
    page.context.clear_cookies()
    assert game_on(sit(page, "/")) != game
    assert actions_of(game) == []
    page.context.add_cookies(cookies)
    page.goto("/games/")
    expect(page.locator(".in-progress")).to_contain_text("3 moves")


def test_pause_and_resume_work_offline(browse):
    page = at_table(browse)
    tool(page, "pause").click()
    settle(page, 0)
    assert game_on(page).paused
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    page.get_by_role("button", name="Resume").click()
    stock(page).click()
    tool(page, "pause").click()
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    expect(page.locator("#offline")).to_contain_text("1 move is waiting")
    page.context.set_offline(False)
    settle(page, 1)
    assert game_on(page).paused


@pytest.mark.parametrize("is_closed", [False, True])
def test_options_changed_offline_are_saved_later(browse, is_closed):
    page = sit(browse(player := account()), klondike_game(player))
    page.context.set_offline(True)
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Send safe cards up by themselves").click()
    page.locator("#more").get_by_role("button", name="Preferences").click()
    page.get_by_role("group", name="Felt").get_by_label("Blue").check()
    expect(page.locator("#preferences .alert")).to_contain_text("once the connection is back")
    if is_closed:
        page.goto("about:blank")
    page.context.set_offline(False)
    if is_closed:
        page.goto("/rules/")
    expect(page.locator("html[data-safe=on][data-felt=blue]")).to_be_attached()
    until(page, lambda: not page.evaluate("localStorage.length"))
    player.refresh_from_db()
    assert player.preferences == {"safe": "on", "felt": "blue"}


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
        ("46-44 65-63 25-45", "65-63 25-45", "The 1 jump after it was not played"),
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
