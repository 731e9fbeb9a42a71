"""A club's league over the turn of a month."""

from datetime import timedelta

from playwright.sync_api import expect

from benchmarks.chromium import PHONE
from games import policy
from games.models import Event
from tests.browser.driving import agree, play_out, sit
from tests.eventing import advance, let_days_pass
from tests.factories import PASSWORD, account
from tests.positions import easy_deal
from tests.racing import stock_easy_deals

WEEKS = 5


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_club_plays_a_months_league(browse):
    stock_easy_deals()
    host, phone = browse(ann := account("ann")), browse(device=PHONE)
    host.goto("/clubs/")
    host.get_by_label("The club’s name").fill("Hillside")
    press(host, "Start the club")
    phone.goto(link := host.get_by_label("The link", exact=True).input_value())
    press(phone, "Sign up and join")
    phone.locator("[name=username]").fill("bob")
    for field in phone.locator("[type=password]").all():
        field.fill(PASSWORD)
    press(phone, "Sign up")
    expect(phone.locator(".members a")).to_have_text(["ann", "bob"])
    club = phone.url

    press(host, "Write a notice")
    host.get_by_role("textbox", name="Write a notice").fill("One deal a week.\nGood luck!")
    press(host, "Post the notice")
    expect(host.locator(".posted")).to_contain_text("Good luck!")
    host.get_by_role("link", name="Host an event").click()
    host.get_by_label("Title").fill("The league")
    host.get_by_label("Weekly").check()
    host.get_by_label("Rounds").fill(str(WEEKS))
    press(host, "Get a link")
    press(host, "Play too")
    expect(host.get_by_role("link", name="Play round 1")).to_be_visible()
    host.goto("about:blank")  # Or it would follow the clock while that is being moved.

    event, months = Event.objects.get(), {}
    for week in range(1, WEEKS + 1):
        phone.goto("/today/")
        phone.locator("li", has_text=f"Round {week} of {WEEKS}").get_by_role("link").click()
        if week == 1:
            press(phone, "Join the event")
        phone.get_by_role("link", name=f"Play round {week}").click()
        play_out(sit(phone), easy_deal()[1][:1])
        phone.goto("about:blank")
        advance(event, ann, 20)
        let_days_pass(event, 7)
        month = f"{policy.today() - timedelta(7 * (WEEKS + 1 - week) + 1):%Y-%m}"
        months[month] = months.get(month, 0) + 1

    let_days_pass(event, 7)  # Now the first round is in a past month, whatever today is.
    phone.goto(club)
    for month, rounds in months.items():
        phone.locator("#month summary").click()
        phone.locator(f'#month a[href*="{month}"]').click()
        phone.wait_for_url(f"**{month}#month")
        expect(phone.locator("#month tbody th")).to_have_text(["ann", "bob"])
        expect(phone.locator("#month .ranked")).to_have_text([str(2 * rounds), str(rounds)])

    host.goto(club)
    host.get_by_label("More · bob").click()
    press(host, "Remove from the club")
    agree(host)
    expect(host.locator(".members a")).to_have_text(["ann"])
    for closed in (club, link, event.get_absolute_url()):
        assert phone.goto(closed).status == 404
