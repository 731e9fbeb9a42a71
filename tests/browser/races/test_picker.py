"""The lobby's picker, with more than one game."""

from playwright.sync_api import expect

from benchmarks.chromium import PHONE
from games.models import Race


def test_the_time_limits_follow_the_chosen_game(toy, browse):
    page = browse(device=PHONE)
    page.goto("/races/")
    limit = page.get_by_role("combobox", name="Time limit")
    expect(limit).to_have_value("10")
    page.get_by_role("group", name="Twins").get_by_label("3 columns").check()
    expect(limit).to_have_value("20")
    limit.select_option("30")
    page.get_by_role("button", name="Get a link").click()
    expect(page.locator(".lead")).to_have_text("Twins · 3 columns · 30 minutes")
    assert (Race.objects.get().mode, Race.objects.get().minutes) == ("twins3", 30)
