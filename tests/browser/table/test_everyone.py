"""Keyboards, touch screens, screen readers, small screens, preferences and French."""

from itertools import pairwise
from unittest.mock import ANY

import pytest
from playwright.sync_api import expect

from benchmarks.chromium import PHONE
from tests.browser.driving import (
    announcements,
    by_keys,
    by_taps,
    card,
    cards_in,
    game_on,
    play_out,
    settle,
    sit,
    top_of,
    with_a_card_brought_back,
)
from tests.factories import account, guest, klondike_game, put_in_position
from tests.positions import LONG_RUN, easy_deal, filled, long_column, position

SCREENS = [(320, 568), (390, 844), (844, 390), (768, 1024), (1440, 900), (3840, 2160)]
MEASURE_COLUMN = """() => [...document.querySelectorAll('[data-pile="7"] [data-up]')].map(card => {
  const half = card.querySelector("i");
  const [index, suit] = ["::before", "::after"].map(part => getComputedStyle(half, part));
  const ink = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), {font: index.font})
    .measureText("8");
  const body = ink.fontBoundingBoxAscent + ink.fontBoundingBoxDescent;
  const leading = parseFloat(index.lineHeight) - body;
  const baseline = parseFloat(index.top) + leading / 2 + ink.fontBoundingBoxAscent;
  const {top, bottom} = card.getBoundingClientRect();
  const needs = Math.max(baseline, parseFloat(suit.top) + parseFloat(suit.height));
  return {top, bottom, needs, size: parseFloat(index.fontSize)};
})"""


def win_with_a_card_brought_back(page, how):
    moves = with_a_card_brought_back(*easy_deal())
    play_out(page, moves, how)
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    made = game_on(page).steps.filter(automatic=False, version__gt=0).order_by("version")
    assert [step.action for step in made] == moves


def test_a_game_is_won_by_keyboard_alone(browse):
    page = sit(browse(player := guest()), klondike_game(player))
    win_with_a_card_brought_back(page, by_keys)
    expect(page.locator("#result")).to_be_focused()


def test_a_game_is_won_by_taps_alone(browse):
    page = sit(browse(player := guest(), PHONE), klondike_game(player))
    page.get_by_role("button", name="More").tap()
    page.get_by_role("button", name="Pick, then place").tap()
    page.locator("#more").get_by_role("button", name="Close").tap()
    win_with_a_card_brought_back(page, by_taps)


def test_a_covered_card_is_reached_by_picking_its_column(browse):
    state = filled(position("2D | 9H 8S 7D", "TC"))
    page = sit(browse(player := guest()), put_in_position(klondike_game(player), state))
    card(page, "7D").press("p")
    top_of(page, 2).click()
    settle(page, 1)
    assert cards_in(page, 2) == ["TC", "9H", "8S", "7D"]


def test_the_announcements_of_a_scripted_game(browse):
    state = position("QD | JC", "KC", "KD", stock="QC", up=(10, 11, 13, 13), unturned=1)
    game = klondike_game(player := account(preferences={"ask": "off"}))
    page = sit(browse(player), put_in_position(game, state))
    script = [
        ("JC", "p", ["Picked up the jack of clubs. Places: Foundation of clubs."]),
        ("KC", "Enter", ["Columns build down in alternating colours: "
                         "the jack of clubs can’t go on the king of clubs."]),
        ("JD", "Enter", ["Picked up the jack of diamonds, which has no move."]),
        (None, "Escape", ["Put back."]),
        (None, "d", ["Drew the queen of clubs."]),
        (None, "u", ["Move undone."]),
        (None, "r", ["Move redone."]),
        ("JC", "Enter", ["The jack of clubs to its foundation. "
                         "Turned over the queen of diamonds."]),
    ]  # fmt: skip
    heard = []
    for code, key, said in script:
        (card(page, code) if code else page.keyboard).press(key)
        expect(page.locator("#announcements p")).to_have_text(heard := heard + said)

    def hear(key, count):
        before = len(announcements(page))
        page.keyboard.press(key)
        expect(page.locator("#announcements p")).to_have_count(before + count)
        return announcements(page)[before:]

    assert "Waste: the queen of clubs. Foundation of clubs: the jack of clubs." in hear("b", 1)[0]
    assert "The queen of clubs to column 3" in hear("m", 1)[0]
    assert hear("h", 2)[1].startswith("Hint: The queen of")
    card(page, "QC").focus()
    assert hear("Enter", 3) == [
        "The queen of clubs to its foundation.",
        "You won! Moves: 8.",
        ANY,
    ]
    assert announcements(page)[-1].startswith("Your first win in this variant.")


@pytest.mark.parametrize("preferences", ["", "faces=plain&hand=left&language=fr"])
def test_the_longest_column_fits_every_screen_with_its_indices_uncovered(
    browse, server, preferences
):
    page = browse(player := guest())
    page.context.add_cookies([{"name": "preferences", "value": preferences, "url": server.url}])
    sit(page, put_in_position(klondike_game(player), long_column()))
    page.locator("[data-passing] button").click()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        cards, felt = page.evaluate(MEASURE_COLUMN), page.locator(".felt").bounding_box()
        assert len(cards) == len(LONG_RUN)
        assert cards[-1]["bottom"] <= felt["y"] + felt["height"], width
        for covered, covering in pairwise(cards):
            assert covering["top"] - covered["top"] >= covered["needs"], width
            assert covered["size"] >= 16, width
        size = page.evaluate(
            "[document.documentElement.scrollWidth, main.offsetTop + main.scrollHeight]"
        )
        assert size == [width, height]
        for button in page.locator(".tool:visible, .site-header > button:visible").all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 44, (width, button.inner_text())
            assert box["y"] + box["height"] <= height


def test_preferences_apply_at_once_and_follow_the_account(browse):
    game = put_in_position(klondike_game(player := account()), long_column())
    page = sit(browse(player), game)
    stock_x = lambda: page.locator(".stock").bounding_box()["x"]  # noqa: E731
    assert stock_x() < 720
    page.get_by_role("button", name="Preferences").click()
    page.get_by_text("More preferences").click()
    for group, choice in (("Layout", "Left-handed"), ("Clock and score", "Hide"), ("Sounds", "On")):
        with page.expect_response("**/preferences/"):
            page.get_by_role("group", name=group).get_by_label(choice).check()
    assert stock_x() > 720
    expect(page.locator("#clock")).to_be_hidden()
    page.get_by_label("Français").check()
    expect(page.get_by_role("button", name="Indice")).to_be_visible()

    page = sit(browse(player), game)
    assert stock_x() > 720
    indices = [card(page, code).locator("i").first.get_attribute("data-index") for code in LONG_RUN]
    assert indices[:4] == ["R", "D", "V", "10"]
    page.keyboard.press("d")
    expect(page.locator("#announcements")).to_contain_text("Vous piochez")
    page.keyboard.press("?")
    expect(page.get_by_role("heading", name="Raccourcis clavier")).to_be_visible()


def test_the_manifest_and_the_link_preview_have_their_pictures(browse):
    page = browse()
    page.goto("/rules/")
    icons = page.request.get(page.locator("[rel=manifest]").get_attribute("href")).json()["icons"]
    preview = page.locator('[property="og:image"]').get_attribute("content")
    for url in (preview, *(icon["src"] for icon in icons)):
        assert page.request.get(url).headers["content-type"].startswith("image/")
