"""From a missed turn, through the line that proves it, to playing that line."""

from playwright.sync_api import expect

from games.models import Deal, Origin
from tests.browser.driving import card, cards_in
from tests.factories import _start, guest, play
from tests.spider_positions import FOUR_FIVE_SIX


def test_a_missed_turn_is_shown_and_then_learnt(browse, server):
    deal = Deal.objects.create(kind="spider", mode="spider2", setup=FOUR_FIVE_SIX)
    game = play(_start(player_id=guest().pk, deal=deal, origin=Origin.RANDOM), "1:1-2", "resign")
    server.wait_for_solvers()
    page = browse(game.player)
    page.goto(f"{game.get_absolute_url()}review/")
    expect(page.locator("#note")).to_contain_text("One more card could have been turned")
    page.get_by_role("button", name="Watch the better line").click()
    expect(page.locator('[data-pile="3"] [data-card="4S"]')).to_be_visible()
    page.get_by_role("button", name="Back to the game").click()
    page.get_by_role("button", name="Learn from your mistakes").click()
    expect(page.locator(".feedback")).to_contain_text("Find a way that turns 2 cards")
    card(page, "5H").click()
    expect(page.locator(".feedback")).to_contain_text("It can still be done")
    card(page, "4S").click()
    expect(page.locator(".feedback")).to_contain_text("Yes! That does it.")
    assert cards_in(page, "3")[-3:] == ["6S", "5H", "4S"]
