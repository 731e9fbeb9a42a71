"""The test game on the shared solver page and in the lesson player."""

from playwright.sync_api import expect

from benchmarks.chromium import PHONE
from tests.browser.driving import game_on


def test_twins_are_picked_solved_and_played(toy, browse, server):
    page = browse()
    server.wait_for_solvers()
    page.goto("/twins/solver/")
    page.get_by_label("Pick the cards").check()
    page.get_by_label("3 columns").check()
    expect(page.locator(".in-columns > div")).to_have_count(3)
    page.get_by_label("4 columns").check()
    for suit in ("spades", "spades", "hearts", "hearts"):
        for rank in ("4", "3", "2", "Ace"):
            page.locator("#deck").get_by_label(f"{rank} of {suit}").click()
    expect(page.locator("#deck [aria-disabled]")).to_have_count(8)
    page.locator("#solve").click()
    expect(page.locator("#reason")).to_contain_text("won it in 16 moves")
    page.get_by_label("Go to the end").click()
    expect(page.locator(".foundation .card")).to_have_count(16)
    page.get_by_role("button", name="Play it as practice").click()
    page.wait_for_url("**/games/*/")
    columns = [[rank + suit for rank in "432A"] for suit in "SSHH"]
    assert game_on(page).deal.setup == {"columns": 4, "tableau": columns}


def test_a_card_lesson_takes_the_right_twin_only(toy, browse):
    page = browse(device=PHONE)
    page.goto("/twins/lesson/")
    status = page.locator("#lesson-status")
    first, second = (page.locator(f'[data-pile="{n}"] [data-card="AS"]') for n in (1, 2))
    expect(status).to_contain_text("Your move")
    first.tap()
    expect(status).to_have_text("This step asks for another move.")
    expect(page.locator("#announcements")).to_be_empty()
    second.tap()
    expect(status).to_have_text("Well done!")
    page.get_by_role("button", name="Next").tap()
    first.press("Enter")
    expect(status).to_have_text("You have finished the lesson!")
    expect(second).to_be_visible()
