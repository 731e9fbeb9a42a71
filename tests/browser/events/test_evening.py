"""An evening and a league, as their host, their players and a projector see them."""

import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.chromium import PHONE
from games.models import Event
from tests.browser.driving import agree, game_on, play_out, sit, tool
from tests.eventing import advance, let_days_pass
from tests.factories import account, play, visitor_for
from tests.positions import easy_deal
from tests.racing import stock_easy_deals

MOVES = easy_deal()[1]
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
ROWS = """rows => rows.map(row => [...row.querySelectorAll(".number, bdi")]
  .map(cell => cell.textContent.trim()))"""
FETCHED = """() => performance.getEntriesByType("resource")
  .filter(({ name, transferSize }) => transferSize && /\\.(js|css)$|actions/.test(name))
  .map(({ name }) => name)"""
"""What a table had to ask for to show its cards, which a whole room would ask for at once."""


@pytest.fixture(autouse=True)
def _easy_deals(server):
    stock_easy_deals()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def join(page, link, nickname):
    page.goto(link)
    page.get_by_label("Your nickname").fill(nickname)
    press(page, "Join the event")
    expect(page.locator("#tables .own").first).to_contain_text(nickname)


def resign(page):
    tool(page, "resign").click()
    agree(page)


def standings(page):
    """The page's table, which its CSV must match."""
    shown = page.locator("#standings tbody tr").evaluate_all(ROWS)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the standings").click()
    with Path(download.value.path()).open(encoding="utf-8-sig", newline="") as file:
        assert [row[:-1] for row in csv.reader(file)][1:] == shown
    return shown


def test_an_evening_of_three_rounds(browse):
    host, screen = browse(account("host")), browse(device=PROJECTOR)
    zoe, max_, late = (browse(device=PHONE) for _ in range(3))
    host.goto("/events/")
    host.get_by_label("Title").fill("Club night")
    press(host, "Get a link")
    link = host.get_by_label("The link", exact=True).input_value()
    screen.goto(f"{link}screen/")
    expect(screen.get_by_role("img", name="The link as a QR code")).to_be_visible()
    join(zoe, link, "Zoë")
    join(max_, link, "Rude")
    press(host, "Rename or remove · Rude")
    host.get_by_label("Name in this event").fill("Max")
    press(host, "Rename")
    expect(screen.locator(".entrants bdi")).to_have_text(["Zoë", "Max"])

    press(host, "Start round 1")
    assert sit(zoe).evaluate(FETCHED) == []
    play_out(zoe, MOVES[:2])
    play_out(sit(max_), MOVES[:1])
    max_.reload()
    join(late, link, "Late")
    expect(late.get_by_text("This round began without you")).to_be_visible()
    expect(screen.locator("#track .name")).to_have_text(["1. Zoë (guest)", "2. Max (guest)"])
    assert screen.locator("[data-card]").count() == 0
    play(game_on(zoe), *MOVES[2:])
    resign(sit(max_))
    expect(screen.locator(".board-of-points strong")).to_have_text(["5", "1", "0"])
    expect(zoe.get_by_text("You are No. 1 of 3")).to_be_visible()

    # One phone sleeps through the start and the end of a round.
    zoe.context.set_offline(True)
    press(host, "Start round 2")
    play(game_on(sit(late)), *MOVES[:30])
    play(game_on(sit(max_)), *MOVES[:1])
    press(host, "End the round")
    agree(host)
    expect(late.get_by_text("You finished No. 1")).to_be_visible()
    press(host, "Start round 3")
    zoe.context.set_offline(False)
    for page, count in ((zoe, 1), (max_, 30), (late, 20)):
        play(game_on(sit(page)), *MOVES[: count - 1])
        page.reload()
        play_out(sit(page), MOVES[count - 1 : count])
        resign(page)

    expect(screen.locator(".podium bdi")).to_have_text(["Zoë", "Max", "Late"])
    expect(zoe.get_by_role("heading", name="Final standings")).to_be_visible()
    assert {page.url for page in (host, zoe, max_, late)} == {link}
    assert standings(zoe) == [
        ["1", "Zoë", "6", "5", "0", "1", "1"],
        ["2", "Max", "5", "1", "1", "3", "0"],
        ["3", "Late", "4", "0", "2", "2", "0"],
    ]
    zoe.get_by_role("link", name="Review", exact=True).click()
    expect(zoe.locator("#board")).to_be_visible()


def test_a_months_league(browse, server):
    page, bob = browse(account("ann"), device=PHONE), account("bob")
    page.goto("/events/")
    page.get_by_label("Title").fill("March league")
    page.get_by_label("Weekly").check()
    page.get_by_label("Rounds").fill("4")
    press(page, "Get a link")
    press(page, "Play too")
    expect(page.get_by_role("link", name="Play round 1")).to_be_visible()
    event = Event.objects.get()
    visitor_for(server, bob).post(f"{event.get_absolute_url()}join/")
    for week in range(1, 5):
        page.goto("/today/")
        page.locator("li", has_text=f"Round {week} of 4").get_by_role("link").click()
        if week != 2:
            page.get_by_role("link", name=f"Play round {week}").click()
            play_out(sit(page), MOVES[:1])
            expect(tool(page, "hint")).to_have_count(0)
        if week == 1:
            play(game_on(page), *MOVES[1:])
            page.reload()
            page.locator("#result").get_by_role("link", name="Back to the event").click()
            expect(page.get_by_text("You have finished")).to_be_visible()
        page.goto("about:blank")  # Or it would reload itself, just as the test leaves it.
        advance(event, bob, 20)
        let_days_pass(event, 7)
    page.goto(event.get_absolute_url())
    assert standings(page) == [
        ["1", "ann", "7", "5", "0", "1", "1", "1"],
        ["2", "bob", "6", "1", "1", "2", "2", "0"],
    ]
    assert Event.objects.get().is_over
