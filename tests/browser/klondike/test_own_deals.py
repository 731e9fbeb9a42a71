"""The Klondike solver page."""

from playwright.sync_api import expect

from benchmarks.chromium import PHONE
from engine.klondike.formats import write_deal
from tests.browser.driving import game_on, in_sight
from tests.positions import easy_deal


def test_a_pasted_board_is_mended_solved_stepped_through_shared_and_played(browse, server):
    setup, page = easy_deal(3)[0], browse(permissions=["clipboard-read", "clipboard-write"])
    board, first, second = write_deal(setup, "pysol"), *setup["stock"][:2]
    server.wait_for_solvers()
    page.goto("/solver/")
    page.get_by_label("Draw 3", exact=True).check()

    def paste(text):
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        page.locator("#cards").press("Control+a")
        page.locator("#cards").press("Control+v")

    paste(board.replace(second, first))
    error = f"PySolFC board, line 1: The deal repeats {first} and lacks {second}."
    expect(page.locator("#deal-error")).to_have_text(error)
    paste(board)
    expect(page.locator("#verdict")).to_have_text("It can be won")
    expect(page.locator("#read-as")).to_have_text("Read as: PySolFC board · Draw 3")
    expect(page.locator('[data-pile="1"] [data-card]')).to_have_attribute(
        "data-card", setup["tableau"][0][0]
    )
    page.get_by_label("Step forward").click()
    expect(page.locator("#move-list [aria-current] span").first).to_have_text("1")
    page.get_by_label("Go to the end").click()
    expect(page.locator(".foundation .card")).to_have_count(52)

    friend = browse()
    friend.goto(page.url)
    friend.get_by_role("button", name="Copy the deal").click()
    expect(friend.locator("#copy-text")).to_have_value(board)
    friend.keyboard.press("Escape")
    friend.get_by_role("button", name="Play it as practice").click()
    friend.wait_for_url("**/games/*/")
    assert (game_on(friend).deal.setup, game_on(friend).is_practice) == (setup, True)


def test_a_file_of_deals_and_the_card_picker_on_a_phone(browse, server):
    setup, page = easy_deal()[0], browse(None, PHONE)
    server.wait_for_solvers()
    page.goto("/solver/")

    def upload(data):
        page.locator("#file").set_input_files({"name": "a", "mimeType": "text/x", "buffer": data})

    upload(b" " * 50_001)
    expect(page.locator("#deal-error")).to_contain_text("limit of 50 kB")
    assert in_sight(page, page.locator("#deal-error"))
    upload(f"pysol:32001\r\n{write_deal(setup, 'solvitaire')}\r\nGame: 12".encode("utf-16"))
    expect(page.locator("#remarks")).to_contain_text("game numbers aren’t read")
    expect(page.locator("#read-as")).to_contain_text("PySolFC deal number")
    page.get_by_label("Which deal").select_option("2")
    expect(page.locator("#read-as")).to_contain_text("Solvitaire JSON")

    page.get_by_label("Pick the cards").check()
    for _ in range(2):
        page.locator("#take-back").click()
    left = page.locator("#deck button:not([aria-disabled])")
    expect(left).to_have_count(2)
    page.locator("#solve").click()
    expect(page.locator("#deal-error")).to_contain_text("Cards left: 2")
    last = setup["stock"][-1]
    page.locator("#deck button").nth(
        "CDHS".index(last[1]) * 13 + "A23456789TJQK".index(last[0])
    ).click()
    left.press("Enter")
    page.locator("#solve").click()
    swapped = setup | {"stock": setup["stock"][:-2] + setup["stock"][:-3:-1]}
    page.wait_for_url(f"**cards={write_deal(swapped, 'digits')}&*")
