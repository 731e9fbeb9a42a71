"""A key that is held down acts once, unless it types or moves about."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import actions_of, at_table, game_on, sit, stock, tool
from tests.factories import guest, peg_game, play
from tests.positions import position


def hold(page, key):
    """Each repeat comes once the server has answered the last."""
    for _ in range(5):
        page.keyboard.down(key)
        page.locator("#main:not([data-waiting])").wait_for()
    page.keyboard.up(key)


@pytest.mark.parametrize("key", ["d", "Enter"])
def test_it_does_not_run_through_the_stock(browse, key):
    page = at_table(browse, position("KS", stock="5D 6D 7D", unturned=3, score=200))
    stock(page).focus()
    for presses in (1, 2):
        hold(page, key)
        assert (game_on(page).version, game_on(page).score) == (presses, 200)


@pytest.mark.parametrize(("modifier", "key"), [("Shift", "u"), ("Control", "z"), (None, "Enter")])
def test_it_undoes_one_move(browse, modifier, key):
    game = play(peg_game(player := guest()), "45/25", "43/45")
    page = sit(browse(player), game)
    tool(page, "undo").focus()
    if modifier:
        page.keyboard.down(modifier)
    hold(page, key)
    assert actions_of(game) == ["45/25", "43/45", "undo"]


def test_typing_and_arrows_still_repeat(browse):
    page = sit(browse(player := guest()), peg_game(player))
    page.get_by_label("Type a jump").focus()
    hold(page, "4")
    expect(page.get_by_label("Type a jump")).to_have_value("44444")
    page.locator('#board [data-hole="14"]').focus()
    hold(page, "ArrowRight")
    expect(page.locator('#board [data-hole="64"]')).to_be_focused()
