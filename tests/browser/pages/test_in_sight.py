"""Notices, errors and pages show where they are needed, and show the present."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from benchmarks.chromium import PHONE
from benchmarks.datasets import deals
from engine.klondike import RULES
from engine.selfplay import follow_hints
from games import policy
from games.models import Game
from tests.browser.driving import (
    at_table,
    game_on,
    in_sight,
    play_out,
    resign,
    sit,
    tool,
    type_jump,
)
from tests.factories import account, guest, klondike_game, lost_game, peg_game, play, won_game
from tests.positions import long_column, setup_of

SCREENS = [(320, 568), (390, 844), (844, 390), (1366, 768)]
COVERED = """() => [...document.querySelectorAll(".board button:not([inert]), .felt form")]
  .filter(control => [...document.querySelectorAll(".notice:not([hidden])")].some(notice => {
    const [a, b] = [control, notice].map(each => each.getBoundingClientRect());
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  })).map(control => control.ariaLabel)"""


def stuck_position(deal_id):
    state = RULES.start(setup_of(next(row for row in deals(1) if row["id"] == deal_id)))
    return next(at for _, at in follow_hints(RULES, state, RULES.quick_hint) if RULES.stuck(at))


def nothing_is_covered(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(requestAnimationFrame)")
        assert page.evaluate(COVERED) == [], width
        buttons = page.locator(".notice:visible button").all()
        assert buttons and all(in_sight(page, button) for button in buttons), width


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_no_notice_covers_anything_that_can_be_played(browse, locale):
    nothing_is_covered(at_table(browse, locale=locale))
    for state in (stuck_position("d1-0020"), stuck_position("d1-0051"), long_column()):
        page = at_table(browse, state, locale=locale)
        page.keyboard.press("m")
        nothing_is_covered(page)
    page = sit(browse(player := guest(), locale=locale), play(peg_game(player), "44/42", "45/47"))
    type_jump(page, "63/zz")
    expect(page.locator("#notice")).to_be_visible()
    nothing_is_covered(page)


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_the_peg_solver_answers_beside_its_buttons(browse, width, height):
    page = browse(viewport={"width": width, "height": height})
    page.goto("/pegs/solver/")
    held, reader = [], "**" + page.locator("[data-read]").get_attribute("data-read") + "*"
    page.route(reader, lambda route: held.append(route))
    for name in ("Target", "Start"):
        (box := page.get_by_role("textbox", name=name)).fill("44 99")
        box.scroll_into_view_if_needed()
        assert in_sight(page, box)
    for button in ("#solve", "#play-this"):
        page.locator(button).click()
        error = page.locator("#problem-error" if button == "#solve" else ".start-error")
        expect(error).to_contain_text("There is no hole 99")
        assert in_sight(page, error) and in_sight(page, page.locator(button))
    while len(held) < 2:
        page.wait_for_timeout(50)
    for route in held:
        route.continue_()
    expect(page.locator("[data-editor]").filter(has_text="no hole 99")).to_have_count(2)
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    assert in_sight(page, error), "The editors’ late remarks pushed it away"
    page.route("**/solver/run/", lambda route: None)
    page.locator("#solve").click()
    assert in_sight(page, page.locator("#search-progress"))


def test_switching_boards_there_and_back_keeps_every_peg(browse):
    page = browse()
    page.goto("/pegs/solver/?start=22+44+66")
    start = page.get_by_role("textbox", name="Start")
    page.locator("[name=board][value=english33]").check()
    expect(start).to_have_value("44")
    page.locator("[name=board][value=french37]").check()
    expect(start).to_have_value("22 44 66")


def test_back_shows_present_progress_and_deals_no_new_game(browse):
    page = browse()
    page.goto("/pegs/")
    page.get_by_role("button", name="Latin cross").click()
    type_jump(sit(page), "45/25")
    expect(page.locator("#moves")).to_have_text("1")
    page.go_back()
    expect(page.get_by_role("button", name="Latin cross")).to_contain_text("In progress")

    for _ in range(2):  # Dealt by the page itself, then found there.
        page.goto("/")
        game = game_on(sit(page))
    play_out(page, ["draw"])
    resign(page)
    page.get_by_role("link", name="Could I have won?").click()
    page.go_back()
    result = page.locator("#result")
    result.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Show the result").click()
    expect(result).to_contain_text("Game over")
    page.go_back()
    page.wait_for_load_state()
    assert Game.objects.filter(kind="klondike").get() == game


def test_a_linked_move_is_in_the_list_and_real_time_cuts_long_pauses(browse):
    page = browse(device=PHONE)
    page.goto(f"{won_game(account(), pace=94).get_absolute_url()}replay/?move=60")
    page.locator("#move-list").scroll_into_view_if_needed()
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert in_sight(page, page.locator("#move-list [aria-current]"))
    page.clock.install()
    page.get_by_label("Speed").select_option("real")
    page.get_by_role("button", name="Play", exact=True).click()
    page.clock.run_for(3000)
    expect(page.locator("#moves")).not_to_have_text("60")


def test_quick_preferences_on_a_slow_link_are_all_kept(browse):
    page, held = browse(), []
    page.goto("/rules/")
    page.route("**/preferences/", lambda route: held.append(route))
    page.get_by_role("button", name="Preferences").click()
    for group, choice in (("Felt", "Blue"), ("Theme", "Dark"), ("Layout", "Left-handed")):
        page.get_by_role("group", name=group).get_by_label(choice).check()
    while len(held) < 3:
        page.wait_for_timeout(20)
    replies = [route.fetch(headers=route.request.all_headers()) for route in held]
    for route, reply in zip(held, replies, strict=True):
        route.fulfill(response=reply)
    page.reload()
    chosen = page.evaluate("({...document.documentElement.dataset})")
    assert (chosen["felt"], chosen["theme"], chosen["hand"]) == ("blue", "dark", "left")


def test_arrow_keys_pass_over_the_languages_without_a_reload(browse):
    page = browse()
    page.goto("/rules/")
    page.get_by_role("button", name="Preferences").click()
    page.get_by_role("group", name="Language").get_by_label("Automatic").focus()
    for _ in range(2):
        with page.expect_response("**/preferences/"):
            page.keyboard.press("ArrowRight")
    expect(page.get_by_text("The language changes when you close")).to_be_visible()
    expect(page.get_by_label("Français")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("html")).to_have_attribute("lang", "fr")


def test_left_handed_and_sideways_the_menu_opens_by_its_button(browse):
    game = klondike_game(player := account(preferences={"hand": "left"}))
    page = sit(browse(player, viewport={"width": 844, "height": 390}), game)
    page.get_by_role("button", name="Menu").click()
    button, menu = (page.locator(name).bounding_box() for name in (".menu-button", "#site-menu"))
    assert 0 <= button["x"] - (menu["x"] + menu["width"]) < 30


def test_resigning_leaves_the_clock_where_it_was(browse):
    began = timezone.now() - timedelta(seconds=65)
    page = sit(browse(player := guest()), play(klondike_game(player), "draw", start=began))
    resign(page)
    expect(page.locator("#result")).to_contain_text("Playing time 1:")
    expect(page.locator("#clock")).to_contain_text("1:")


def test_the_table_says_when_midnight_makes_the_daily_practice(browse):
    game = klondike_game(player := guest(), origin="daily", day=policy.today())
    page = browse(player)
    page.clock.install()
    play_out(sit(page, game), ["draw"])
    expect(page.locator("#origin")).to_be_visible()
    Game.objects.update(deadline=timezone.now())
    page.clock.fast_forward("24:00:01")
    expect(page.locator("#notice")).to_contain_text("Its day is over, so it is practice")
    expect(page.locator("#origin")).to_be_hidden()
    tool(page, "undo").click()
    expect(page.locator("#assisted")).to_be_visible()


@pytest.mark.parametrize("has_sheet", [True, False])
def test_a_daily_result_is_shared_without_a_card(browse, server, has_sheet):
    lost_game(player := guest(), origin="daily", day=policy.today())
    page = browse(player, permissions=["clipboard-read", "clipboard-write"])
    sheet = "async ({text}) => navigator.clipboard.writeText(`sheet: ${text}`)"
    page.add_init_script(f"navigator.share = {sheet if has_sheet else 'undefined'}")
    page.goto("/daily/")
    page.get_by_role("button", name="Share the result").click()
    text = page.wait_for_function("navigator.clipboard.readText()").json_value()
    assert text.startswith("sheet: Daily deal of" if has_sheet else "Daily deal of")
    assert text.splitlines()[1:] == [
        "⬜" * 13,
        "Lost with 0 of 52 cards up · 21 face down",
        f"{server.url}/daily/?variant=draw1&day={policy.today()}",
    ]
