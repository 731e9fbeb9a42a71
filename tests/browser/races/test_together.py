"""Races, challenges and watching, in two browsers at once."""

import re

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from benchmarks.chromium import PHONE
from games.models import Challenge, Game, Race
from tests.browser.driving import agree, at_table, game_on, in_sight, play_out, sit, stock, tool
from tests.factories import PASSWORD, account, klondike_game, lost_game, play
from tests.positions import easy_deal
from tests.racing import let_pass, stock_easy_deals

MOVES = easy_deal()[1]
COVERED = """() => {
  const track = document.querySelector("#track").getBoundingClientRect();
  return [...document.querySelectorAll("#board [data-card], #board .slot")]
    .filter(card => card.getBoundingClientRect().top < track.bottom).length;
}"""


@pytest.fixture(autouse=True)
def _easy_deals(server):
    stock_easy_deals()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def resign(page):
    tool(page, "resign").click()
    agree(page)


def win(page):
    """All but the ends are played behind the page's back, to save time."""
    play_out(sit(page), MOVES[:2])
    play(game_on(page), *MOVES[2:-1])
    page.reload()
    play_out(sit(page), MOVES[-1:])


def test_two_people_race_by_link_to_a_result_and_a_rematch(browse):
    ann, friend = browse(account("ann")), browse(device=PHONE)
    ann.goto("/races/")
    press(ann, "Get a link")
    expect(ann.get_by_role("img", name="The link as a QR code")).to_be_visible()
    press(ann, "Start the race")
    assert in_sight(ann, ann.get_by_text("A race needs two"))
    friend.goto(ann.get_by_label("The link", exact=True).input_value())
    press(friend, "Join the race")
    expect(friend.get_by_text("Waiting for ann to start")).to_be_visible()
    expect(ann.locator("#seats li")).to_have_count(2)
    press(ann, "Start the race")
    expect(friend.locator("#countdown")).to_be_visible()
    assert friend.locator("[data-card]").count() == 0

    play_out(sit(friend), MOVES[:3])
    assert friend.evaluate(COVERED) == 0
    Game.objects.filter(pk=game_on(friend).pk).update(away_seconds=60)
    let_pass(Race.objects.get(), 60)
    friend.reload()
    expect(sit(friend).locator("#clock")).to_have_text(re.compile("^1:"))
    friend.context.set_offline(True)
    win(ann)
    friend.context.set_offline(False)
    expect(friend.locator("#announcements")).to_contain_text("ann has finished in")
    expect(ann.locator("#result")).to_contain_text("You won the race!")
    resign(friend)
    expect(friend.get_by_role("heading", level=1)).to_have_text("ann won the race")
    expect(ann.locator("#chart > svg [data-lane]")).to_have_count(2)
    ann.locator("#scrubber").press("End")
    expect(ann.locator('[data-table="1"] [data-card="KS"]')).to_be_attached()

    press(friend, "Rematch")
    expect(ann.locator("#rematch-note")).to_contain_text("Player 2")
    press(ann, "Rematch")
    for page in (ann, friend):
        sit(page)
    assert ann.url == friend.url
    rematch = Race.objects.get(previous__isnull=False)
    assert rematch.seats.get(player__username="ann").earlier_wins == 1


def test_two_accounts_meet_in_a_quick_race_and_their_ratings_move(browse):
    ann, bob, spectator = browse(account("ann")), browse(account("bob"), PHONE), browse()
    for page in (ann, bob):
        page.goto("/races/")
        press(page, "Find a rival")
    play_out(sit(ann), MOVES[:2])
    spectator.goto("/races/")
    spectator.get_by_role("link", name="Watch").click()
    expect(spectator.get_by_text("its cards stay hidden")).to_be_visible()
    press(sit(bob), "More")
    press(bob, "Leave the race")
    expect(bob.locator("#confirm")).to_contain_text("last place")
    agree(bob)
    expect(ann.locator("#announcements")).to_contain_text("bob has left. Make ten moves")
    play_out(ann, MOVES[2:10])
    resign(ann)
    for page in (ann, bob, spectator):
        expect(page.locator(".standings .rating")).to_have_text(
            [re.compile(r"15\d\d\? \+\d+"), re.compile(r"14\d\d\? −\d+")], use_inner_text=True
        )


def test_a_race_that_is_left_in_its_countdown_is_called_off_for_the_other(browse):
    ann, bob = browse(account("ann")), browse(account("bob"), PHONE)
    for page in (ann, bob):
        page.goto("/races/")
        press(page, "Find a rival")
    expect(bob.locator("#countdown")).to_be_visible()
    let_pass(Race.objects.get(), -60)
    for page in (ann, bob):
        page.reload()
    press(bob, "More")
    press(bob, "Leave the race")
    agree(bob)
    for page in (ann, bob):
        expect(page.get_by_role("heading", level=1)).to_have_text("The race was called off")


def test_a_lone_visitor_is_offered_a_bot_and_races_it(browse):
    page = browse(device=PHONE)
    page.clock.install()
    page.goto("/races/")
    press(page, "Find a rival")
    expect(page.locator("#waited")).to_be_visible()
    expect(page.locator("#bot-offer")).to_be_hidden()
    page.clock.fast_forward(15_000)
    press(page, "Beginner")
    expect(page.locator("#track")).to_contain_text("Beginner bot")
    win(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("You won the race!")


def test_a_challenge_is_sent_played_compared_and_returned(browse):
    game = lost_game(maker := account("ann"))
    ann, friend = browse(maker), browse(device=PHONE)
    ann.goto(game.get_absolute_url())
    press(ann, "Challenge a friend")
    friend.goto(ann.get_by_label("The link", exact=True).input_value())
    expect(friend.get_by_role("heading", level=1)).to_have_text("ann challenges you at solitaire")
    with ann.expect_download():
        ann.get_by_role("link", name="CSV").click()
    press(friend, "Play the deal")
    win(friend)
    friend.get_by_role("link", name="Compare the results").click()
    expect(friend.get_by_role("heading", name="You came ahead of ann")).to_be_visible()
    expect(ann.locator(".versus")).to_contain_text("Won")
    expect(ann.get_by_role("link", name="CSV")).to_be_focused()

    press(friend, "Send one back")
    expect(friend.get_by_role("heading", level=1)).to_have_text("Your challenge")
    ann.goto("/about/")
    ann.get_by_role("link", name="Together New").click()
    ann.get_by_role("link", name="Open").first.click()
    ann.wait_for_url(friend.url)
    press(ann, "Play the deal")
    assert game_on(sit(ann)).origin == "challenge"
    Challenge.objects.update(closes_at=timezone.now())
    expect(friend.get_by_role("button", name="Play it as practice")).to_be_visible()


def test_a_friend_watches_until_the_link_is_turned_off(browse):
    page, friend = at_table(browse), browse(device=PHONE)

    def switch():
        press(page, "More")
        press(page, "Let a friend watch")
        page.get_by_role("switch", name="Anyone with the link").click()

    switch()
    link = page.get_by_label("The link", exact=True)
    expect(link).to_have_value(re.compile("/watch/"))
    friend.clock.install()
    friend.goto(link.input_value())
    page.keyboard.press("Escape")
    play_out(page, MOVES[:3])
    expect(friend.locator("#moves")).to_have_text("3")
    friend.clock.fast_forward(60_000)
    expect(friend.locator("#clock")).to_have_text(re.compile("^1:"))
    press(page, "More")
    press(page, "Resign")
    agree(page)
    expect(friend.locator("#outcome")).to_have_text("Lost")
    page.reload()
    page.locator("#result").get_by_role("button", name="Close").click()
    switch()
    expect(friend.get_by_role("heading", level=1)).to_have_text("Nothing to watch")


def test_a_table_whose_session_has_ended_leads_through_signing_in_and_back(browse):
    game = klondike_game(ann := account("ann", password=PASSWORD))
    page = browse(ann, PHONE)
    page.route_web_socket("**/ws/**", lambda socket: socket.close())
    sit(page, game)
    Session.objects.all().delete()
    stock(page).click()
    expect(page.locator("#state")).to_contain_text("You are signed out")
    press(page, "Sign in")
    page.locator("[name=login]").fill("ann")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#moves")).to_have_text("1")
