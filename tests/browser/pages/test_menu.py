import pytest
from playwright.sync_api import expect

from benchmarks.chromium import DESKTOP, PHONE
from games.models import Game
from tests.browser.driving import sit
from tests.factories import account, klondike_game, peg_game, play

SMALL = {**PHONE, "viewport": {"width": 320, "height": 568}}
SIDEWAYS = {**PHONE, "viewport": {"width": 568, "height": 320}}


@pytest.mark.parametrize("device", [DESKTOP, SMALL, SIDEWAYS], ids=["desktop", "small", "sideways"])
def test_two_taps_go_back_to_the_other_game(browse, device):
    pegs = play(peg_game(player := account()), "44/42")
    page = sit(browse(player, device), klondike_game(player))
    page.locator("[popovertarget]:visible").first.click()
    box = page.locator(":popover-open").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= device["viewport"]["width"]
    page.get_by_role("link", name="Continue Latin cross · 1 move").click()
    page.wait_for_url(f"**{pegs.get_absolute_url()}")


def test_the_tap_that_closes_the_menu_plays_nothing(browse):
    game = klondike_game(player := account())
    page = sit(browse(player, {**DESKTOP, "has_touch": True}), game)
    stock = page.locator(".stock").bounding_box()
    spot = stock["x"] + stock["width"] / 2, stock["y"] + stock["height"] / 2
    page.get_by_role("button", name=player.username).tap()
    page.touchscreen.tap(*spot)
    expect(page.locator(":popover-open")).to_have_count(0)
    page.touchscreen.tap(*spot)
    expect(page.locator("#moves")).to_have_text("1")
    page.get_by_role("button", name="Games").tap()
    expect(page.get_by_role("link", name="Continue Draw 1 · 1 move")).to_be_visible()
    assert Game.objects.get(pk=game.pk).version == 1


def test_the_keyboard_goes_through_the_games_and_on(browse):
    page = browse()
    page.goto("/about/")
    games = page.get_by_role("button", name="Games")
    games.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Klondike")).to_be_focused()
    page.keyboard.press("Escape")
    expect(games).to_be_focused()
    games.press("Enter")
    page.locator("#games-menu").get_by_role("link", name="Play offline").press("Tab")
    expect(page.get_by_role("link", name="Today")).to_be_focused()
    expect(page.locator(":popover-open")).to_have_count(0)
