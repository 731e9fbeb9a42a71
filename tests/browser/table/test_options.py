"""The New game dialog, Vegas at the table, pausing, safe cards, sounds and a tall phone."""

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.chromium import PHONE
from tests.browser.driving import (
    at_table,
    card,
    cards_in,
    game_on,
    play_out,
    settle,
    sit,
    stock,
    tool,
)
from tests.factories import account, guest, peg_game, won_game
from tests.positions import filled, long_column, position

BADGE = "(stock, part) => getComputedStyle(stock, part).content"
# Renders what the page would play.
LISTEN = """async ([material, event]) => {
  const heard = new OfflineAudioContext(1, 44100, 44100);
  window.AudioContext = function () { return Object.assign(heard, {resume() {}}); };
  document.documentElement.dataset.sound = "on";
  const page = document.querySelector("script[src$='table/page.js']").src;
  (await import(new URL("sound.js?fresh", page))).sound(material, event);
  return [...(await heard.startRendering()).getChannelData(0)];
}"""


def more(page, name):
    page.get_by_role("button", name="More").click()
    with page.expect_response("**/preferences/"):
        page.locator("#more").get_by_role("button", name=name).click()
    page.keyboard.press("Escape")


def test_the_dialog_offers_what_goes_together_and_remembers_it(browse, server):
    page = at_table(browse)
    server.wait_for_solvers()

    def deal(*labels):
        page.get_by_role("button", name="New game").click()
        for label in labels:
            page.locator("#new-game").get_by_label(label).check()
        with page.expect_navigation():
            page.get_by_role("button", name="Deal", exact=True).click()
        game = game_on(sit(page))
        return game.mode, game.origin, game.deal.level

    expect(page.get_by_label("Hard")).to_be_hidden()
    assert deal("Draw 3", "Winnable deals only", "Hard") == ("draw3", "level", "hard")
    assert deal("Vegas") == ("vegas3", "random", "")
    expect(page.locator("#score")).to_have_text("−52")
    pile = page.locator(".stock")
    assert [pile.evaluate(BADGE, part) for part in ("::before", "::after")] == ['"↻ 2"', '"24"']
    play_out(page, ["draw"] * 10)
    assert [pile.evaluate(BADGE, part) for part in ("::before", "::after")] == ['"↻ 1"', '"21"']
    expect(stock(page)).to_have_accessible_name(
        "Stock, 21 cards. The waste can be put back 1 more time"
    )
    assert deal("Classic") == ("draw3", "level", "hard")


def test_a_pause_hides_the_cards_in_every_tab_and_outlasts_a_reload(browse):
    page = at_table(browse)
    play_out(page, ["draw"])
    other = sit(page.context.new_page(), "/")
    tool(page, "pause").click()
    page.reload()
    for tab in (page, other):
        expect(tab.get_by_role("heading", name="Paused")).to_be_visible()
        expect(tab.locator("[data-card]").first).to_be_hidden()
    page.keyboard.press("d")
    page.get_by_role("button", name="Resume").click()
    expect(other.locator("[data-card]").first).to_be_visible()
    assert game_on(page).version == 1


def test_safe_cards_go_up_once_asked_for(browse):
    page = at_table(browse, filled(position("AS 9H", "2S", "TC", "AD 9D", "TS")))
    play_out(page, ["9H-3"])
    assert cards_in(page, "S") == []
    more(page, "Send safe cards up by themselves")
    card(page, "9D").click()
    settle(page, 5)
    assert (cards_in(page, "S"), cards_in(page, "D")) == (["AS", "2S"], ["AD"])
    tool(page, "undo").click()
    settle(page, 6)
    assert cards_in(page, 4) == ["AD", "9D"]


@pytest.mark.parametrize("material", ["cards", "marbles"])
def test_a_move_sounds_short_and_is_no_beep(browse, material):
    page = sit(browse(player := guest()), peg_game(player))
    more(page, "Sounds")
    samples = np.array(page.evaluate(LISTEN, [material, "move"]))
    power = np.abs(np.fft.rfft(samples)) ** 2
    loudest = power.argmax()
    assert 0.02 < np.abs(samples).max() < 1
    assert not samples[44100 // 4 :].any()
    assert power[max(0, loudest - 10) : loudest + 10].sum() < power.sum() / 2


def test_a_tall_phone_spreads_the_cards_and_can_have_the_stock_at_the_bottom(browse):
    page = at_table(browse, filled(position("2D | 9H 8S 7D")), device=PHONE)
    assert card(page, "9H").bounding_box()["height"] >= 44
    page = at_table(browse, long_column(), device=PHONE)
    page.locator("[data-passing] button").click()
    more(page, "Stock by my thumb")
    for width, height in ((390, 844), (320, 568)):
        page.set_viewport_size({"width": width, "height": height})
        last, pile = card(page, "AS").bounding_box(), stock(page).bounding_box()
        assert height / 2 < last["y"] + last["height"] <= pile["y"]


def test_the_leaderboard_leads_with_the_standings_and_the_visitors_place(browse):
    page = browse(won_game(account(), draw=3).player, PHONE)
    page.goto("/leaderboard/")
    page.locator("summary", has_text="Variant").tap()
    page.get_by_role("link", name="Draw 3", exact=True).tap()
    expect(page.get_by_text("You are No. 1")).to_be_in_viewport()
    expect(page.locator("tr.own")).to_be_in_viewport()
    assert page.locator("main summary").count() == 5
