import re

import pytest
from playwright.sync_api import expect

from benchmarks.chromium import PHONE
from engine.klondike import RULES
from games.models import Game, Step
from tests.browser.driving import (
    agree,
    at_table,
    card,
    cards_in,
    centre,
    drag,
    game_on,
    play_out,
    settle,
    sit,
    stock,
    tool,
    top_of,
)
from tests.factories import PASSWORD, guest, klondike_game, put_in_position
from tests.positions import easy_deal, filled, long_column, position

RUNS = filled(position("2D | 9H 8S 7D", "TC", "TS", "3H", "KD AH | 5C", up=(2, 0, 0, 0)))


def test_a_newcomer_is_dealt_a_game_and_chooses_the_next(browse):
    page = browse(reduced_motion="no-preference")
    page.goto("/")
    expect(sit(page).get_by_text("Click, tap or drag a card")).to_be_visible()
    first = game_on(page)
    stock(page).click()
    settle(page, 1)
    page.keyboard.press("n")
    page.get_by_label("Draw 3").check()
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.locator('[data-draws="3"]')).to_be_visible()
    stock(sit(page)).click()
    settle(page, 1)
    lefts = [card(page, code).bounding_box()["x"] for code in cards_in(page, "waste")]
    assert len(set(lefts)) == 3
    for face in page.locator(".waste .face").all():
        expect(face).to_have_css("background-color", "rgb(255, 253, 248)")
    assert Game.objects.get(pk=first.pk).status == "playing"
    page.keyboard.press("n")
    page.get_by_label("Draw 1").check()
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.locator("#confirm")).to_contain_text("will count as a loss")
    agree(page)
    expect(page.locator('[data-draws="1"]')).to_be_visible()
    assert Game.objects.get(pk=first.pk).status == "lost"


def test_a_whole_game_is_won_by_clicks_with_every_animation_on(browse):
    page = at_table(browse, reduced_motion="no-preference")
    play_out(page, easy_deal()[1])
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    game = game_on(page)
    assert (game.status, game.assisted) == ("won", False)
    expect(page.locator("#score")).to_have_text(str(game.score))
    assert [len(cards_in(page, suit)) for suit in "CDHS"] == [13] * 4


def test_dragging_a_run_a_foundation_card_and_a_bad_drop(browse):
    page = at_table(browse, RUNS)
    drag(page, card(page, "9H"), top_of(page, 3), release=False)
    assert page.locator(".lit").evaluate_all(
        "all => all.map(top => top.parentNode.dataset.pile)"
    ) == ["2", "3"]
    page.mouse.up()
    settle(page, 1)
    assert (cards_in(page, 1), cards_in(page, 3)) == (["2D"], ["TS", "9H", "8S", "7D"])

    drag(page, card(page, "2C"), top_of(page, 4))
    settle(page, 2)
    assert (cards_in(page, "C"), cards_in(page, 4)) == (["AC"], ["3H", "2C"])

    home = card(page, "5C").locator(".body").bounding_box()
    drag(page, card(page, "5C"), top_of(page, 2))
    expect(page.locator("#notice")).to_contain_text("alternating colours")
    assert card(page, "5C").locator(".body").bounding_box() == home
    assert game_on(page).version == 2


def test_a_finger_drags_and_a_cancelled_touch_puts_the_card_back(browse):
    page = at_table(browse, RUNS, device=PHONE)
    screen = page.context.new_cdp_session(page)
    for ending, version in (("touchCancel", 0), ("touchEnd", 1)):
        for kind, target in (("touchStart", card(page, "9H")), ("touchMove", top_of(page, 3))):
            x, y = centre(target)
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        expect(page.locator(".dragged")).to_have_count(3)
        screen.send("Input.dispatchTouchEvent", {"type": ending, "touchPoints": []})
        expect(page.locator(".dragged, .lit")).to_have_count(0)
        settle(page, version)
    assert cards_in(page, 3) == ["TS", "9H", "8S", "7D"]
    assert page.evaluate("[scrollY, visualViewport.scale, `${getSelection()}`]") == [0, 1, ""]


def test_a_double_click_plays_one_card(browse):
    page = at_table(browse, filled(position(waste="AS AH")))
    card(page, "AH").dblclick(delay=60)
    stock(page).dblclick()
    settle(page, 3)
    assert (cards_in(page, "H"), cards_in(page, "S")) == (["AH"], [])


def test_tab_reaches_the_playable_cards_and_focus_survives_the_move(browse):
    page = at_table(browse, RUNS)
    stock(page).focus()
    reached = []
    for _ in range(2):
        page.keyboard.press("Tab")
        reached.append(page.evaluate("document.activeElement.dataset.card"))
    assert reached == ["2C", "9H"]
    page.keyboard.press("Enter")
    settle(page, 1)
    expect(card(page, "9H")).to_be_focused()
    page.keyboard.press("Space")
    settle(page, 2)
    assert "9H" in cards_in(page, 3)
    expect(card(page, "9H")).to_be_focused()


def test_a_reload_resumes_with_undo_to_the_deal_and_redo(browse):
    page = at_table(browse)
    everything = lambda: [cards_in(page, pile) for pile in ("waste", *"CDHS1234567")]  # noqa: E731
    dealt = everything()
    play_out(page, easy_deal()[1][:8])
    played = everything()
    page.goto("/")
    assert sit(page) and everything() == played != dealt
    for _ in range(8):
        tool(page, "undo").dispatch_event("click")
    settle(page, 16)
    assert everything() == dealt
    expect(tool(page, "undo")).to_be_disabled()
    expect(page.locator("#score")).to_have_text("0")
    for _ in range(8):
        page.keyboard.press("r")
    settle(page, 24)
    assert everything() == played


def test_a_move_appears_in_a_second_tab(browse):
    page = at_table(browse, RUNS)
    second = sit(page.context.new_page(), "/")
    card(page, "9H").click()
    settle(second, 1)
    assert cards_in(second, 2) == ["TC", "9H", "8S", "7D"]


def test_play_goes_on_with_websockets_blocked(browse):
    game = klondike_game(player := guest())
    page = browse(player)
    page.route_web_socket(re.compile("/ws/"), lambda socket: socket.close())
    play_out(sit(page, game), easy_deal()[1][:6])
    assert game_on(page).version == 6
    expect(page.locator("#offline")).to_be_hidden()


def test_a_move_starts_at_once_and_input_waits_out_a_server_restart(browse, server):
    page = at_table(browse, RUNS)
    server.kill()
    card(page, "9H").click()
    assert cards_in(page, 2) == ["TC", "9H", "8S", "7D"]
    for _ in range(10):
        stock(page).click()
    expect(page.locator("#offline")).to_be_visible()
    server.start()
    settle(page, 11)
    expect(page.locator("#offline")).to_be_hidden()
    assert RULES.load(game_on(page).snapshot).waste == RUNS.stock[:10]


def test_a_tab_that_wakes_on_a_dead_socket_catches_up(browse):
    game = klondike_game(player := guest())
    page, sockets = browse(player), []
    # The first socket opens and then says nothing, as one does after a long sleep.
    page.route_web_socket(
        re.compile("/ws/"), lambda ws: (sockets and ws.connect_to_server(), sockets.append(ws))
    )
    sit(page, game)
    play_out(sit(browse(player), game), ["draw"])
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    settle(page, 1)


def test_a_table_follows_a_server_that_was_restored_to_an_earlier_move(browse):
    page = at_table(browse)
    play_out(page, ["draw"] * 3)
    Step.objects.filter(version__gt=1).delete()
    snapshot = Step.objects.get(version=1).snapshot
    Game.objects.update(version=1, depth=1, redo_depth=1, total_moves=1, moves=1, snapshot=snapshot)
    stock(page).click()
    settle(page, 1)
    play_out(page, ["draw"])


def test_a_table_plays_on_after_a_sign_up_in_another_tab(browse):
    page = at_table(browse)
    other = page.context.new_page()
    other.goto("/accounts/signup/")
    other.get_by_label("Username").fill("ann")
    other.get_by_label("Password").fill(PASSWORD)
    other.keyboard.press("Enter")
    sit(other)
    play_out(page, ["draw"])
    settle(other, 1)
    assert game_on(page).player.username == "ann"


def test_hints_the_cost_of_the_waste_and_the_stuck_notice(browse):
    page = at_table(browse, filled(position("JD | QH", "KC", up=(9, 9, 9, 9))))
    tool(page, "hint").click()
    expect(page.locator("#assisted")).to_be_visible()
    expect(page.locator(".hinted")).to_have_count(1)

    columns = ("AC 2C 3C 4C KC | 6C", "7C", "8C", "9C", "TC", "JC", "QC")
    stuck = position(*columns, waste="5C", up=(0, 13, 13, 13), draw=3)
    page = at_table(browse, stuck)
    expect(page.locator("#state")).to_contain_text("No move can make progress")
    expect(stock(page)).to_have_text("−20")


@pytest.mark.parametrize(("width", "wanted"), [(390, False), (899, False), (900, True)])
def test_court_images_are_requested_only_on_wide_screens(browse, width, wanted):
    game = put_in_position(klondike_game(player := guest()), long_column())
    page, urls = browse(player, viewport={"width": width, "height": 844}), []
    page.on("response", lambda response: response.ok and urls.append(response.url))
    sit(page, game).wait_for_load_state("networkidle")
    assert any(re.search(r"/courts/.*\.svg", url) for url in urls) == wanted
