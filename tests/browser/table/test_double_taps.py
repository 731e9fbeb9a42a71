"""No control acts on the second half of a double tap that began on another."""

import pytest
from playwright.sync_api import expect

from benchmarks.chromium import DESKTOP, PHONE
from tests.browser.driving import at_table, double_tap, game_on, settle, sit, stock, tool
from tests.factories import guest, peg_game, play
from tests.positions import position

both_devices = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])


@both_devices
def test_the_last_stock_card_does_not_put_the_waste_back(browse, device):
    state = position("KS", stock="5D 6D 7D", unturned=3, score=200)
    page = at_table(browse, state, device=device)
    double_tap(page, stock(page))
    settle(page, 2)
    page.locator("#moves").click()
    double_tap(page, stock(page))
    settle(page, 3)
    assert (game_on(page).version, game_on(page).score) == (3, 200)


@both_devices
def test_undoing_to_a_winnable_position_happens_once(browse, server, device):
    game = play(peg_game(player := guest()), "45/25", "44/42", "undo")
    page = sit(browse(player, device, locale="fr"), play(game, "44/42"))
    server.wait_for_solvers()
    tool(page, "check").click()
    double_tap(page, page.locator("#notice .button"))
    settle(page, 5)
    expect(page.locator("#confirm")).to_be_hidden()
    assert (game_on(page).depth, game_on(page).status) == (1, "playing")


@both_devices
def test_a_double_tap_does_not_answer_the_question_that_it_raised(browse, device):
    page = at_table(browse, device=device)
    page.get_by_role("button", name="More").click()
    double_tap(page, page.locator("#more").get_by_role("button", name="Resign"))
    expect(page.locator("#confirm")).to_be_visible()
    assert game_on(page).status == "playing"
