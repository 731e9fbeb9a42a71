"""A daily deal's review, on the day."""

from playwright.sync_api import expect

from games import policy
from games.models import Origin
from tests.browser.driving import by_mouse
from tests.browser.review.test_review import reviewed
from tests.factories import guest, klondike_game, play
from tests.positions import BLUNDER, greedy_game, unseen_cards


def test_a_sealed_review_teaches_with_seen_cards_alone(browse, server):
    setup, moves = greedy_game(*BLUNDER)
    game = klondike_game(guest(), setup, Origin.DAILY, day=policy.today())
    before = game.rules.start(setup | {"moves": moves[:-1]})
    page = reviewed(browse, server, play(game, *moves, "resign"))
    expect(page.locator("#review-text")).to_contain_text("only on the cards that you saw")
    expect(page.locator("#note")).to_contain_text("Move 12 · Blunder")
    for name in ("winning line", "Try again from here", "Export", "Copy the deal", "Show hidden"):
        expect(page.locator(f":is(a, button, label):visible:has-text('{name}')")).to_have_count(0)
    page.get_by_role("button", name="Learn from your mistakes").click()
    expect(page.locator(".feedback")).to_contain_text("Find a better move")
    by_mouse(page, before, "JS-1")
    expect(page.locator(".feedback")).to_contain_text("Yes! That keeps a chance of")
    for card in unseen_cards(before):
        expect(page.locator(f'#board [data-card="{card}"]')).to_have_count(0)
