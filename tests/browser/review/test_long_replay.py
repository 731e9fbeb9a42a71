"""The viewer fetches a long game's frames as it goes."""

from playwright.sync_api import expect

from benchmarks.long_games import drawing_game
from tests.factories import account
from tests.positions import easy_deal


def test_links_keys_the_scrubber_and_playback_cross_pages(browse):
    game, page = drawing_game(account(), easy_deal()[0], 1300), browse()
    moves, current = page.locator("#moves"), page.locator("#move-list [aria-current]")
    page.goto(f"{game.get_absolute_url()}replay/?move=750")
    expect(current).to_contain_text("750")
    page.keyboard.press("ArrowLeft")
    expect(moves).to_have_text("749")
    page.get_by_role("button", name="Earlier moves").click()
    expect(moves).to_have_text("499")
    expect(page.locator("#move-list li")).to_have_count(252)

    page.route("**/frames.json*", lambda route: route.abort(), times=1)
    page.locator("#scrubber").fill("1247")
    expect(page.locator("#playback-status")).to_contain_text("can’t be reached")
    expect(moves).to_have_text("1247")
    expect(page.locator("#playback-status")).to_be_empty()
    page.get_by_label("Speed").select_option("8")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#move-list")).to_contain_text("Resigned")
    page.keyboard.press("Home")
    expect(moves).to_have_text("0")
