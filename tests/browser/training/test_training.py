import pytest
from playwright.sync_api import expect

from benchmarks.chromium import DESKTOP, PHONE
from tests.browser.driving import by_keys, by_mouse, in_sight, play_out, press_until, settle, sit
from tests.factories import training_position
from tests.positions import KEY, TRAP


@pytest.mark.parametrize(("how", "device"), [(by_mouse, PHONE), (by_keys, DESKTOP)])
def test_a_position_is_solved_and_another_is_failed_and_retried(browse, server, how, device):
    first, second = training_position(), training_position("other")
    page = browse(device={"viewport": device["viewport"]})
    server.wait_for_solvers()

    def press(selector):
        if how is by_mouse:
            page.locator(selector).click()
        else:
            press_until(page, "Tab", selector)
            page.keyboard.press("Enter")

    def begin(position):
        page.goto(position.get_absolute_url())
        press("main form button")
        sit(page).locator(".stock .slot").focus()

    begin(first)
    chips = page.locator("#open-cards [data-suit]")
    expect(chips).to_have_text(["10", "7", "7", "3", "K", "4", "5", "5", "9", "J", "4", "Q", "J"])
    assert all(in_sight(page, chip) for chip in chips.all())
    expect(page.locator(".column [data-peek][data-rank]")).to_have_count(12)
    play_out(page, KEY, how)
    expect(page.locator("#result h2")).to_have_text("Solved!")
    expect(page.locator(".foundation .card")).to_have_count(52)
    expect(page.locator("#streak")).to_have_text("1")
    expect(page.locator("#result [data-shares]")).to_have_attribute(
        "data-shares", "/training/trap/"
    )

    begin(second)
    play_out(page, [TRAP], how)
    expect(page.locator("#state")).to_contain_text("That move loses the win.")
    expect(page.locator("#streak")).to_have_text("0")
    page.reload()
    assert in_sight(sit(page), page.locator("#state .button"))
    press("#state .button")
    settle(page, 2)
    expect(page.locator("#state")).to_be_hidden()
    page.locator(".stock .slot").focus()
    play_out(page, KEY, how)
    expect(page.locator("#result")).to_contain_text("It counts as a miss")
    with page.expect_navigation():
        press("#result .primary")
    expect(sit(page).locator("#main")).to_have_attribute("data-status", "playing")
