import json
import re
import time
from math import inf
from random import Random

import pytest
from playwright.sync_api import expect

from benchmarks.chromium import DESKTOP, PHONE
from engine.contract import Budget
from engine.spider import RULES, shuffle
from games.models import Deal, Origin
from tests.browser.driving import (
    actions_of,
    agree,
    announcements,
    cards_in,
    centre,
    double_tap,
    drag,
    game_on,
    in_sight,
    press_until,
    settle,
    sit,
    stock,
    tool,
    top_of,
)
from tests.factories import _start, guest, put_in_position
from tests.spider_positions import KING_TO_TWO, position, with_unseen_shuffled

SIDEWAYS = {"width": 844, "height": 390}

TWO_RUNS_LEFT = position(
    "KS | KS QS JS TS 9S 8S",
    "QS | 7S 6S 5S 4S 3S 2S",
    "JS | AS",
    stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS",
    finished="SSSSSS",
    suits=1,
)
TO_THREE_CARDS = ["2:2-7", "2:4-1", "7:2-1", "3:1-1"]
TO_THE_WIN = ["2:1-1", "3:1-1", "draw", *(f"{n + 1}:{10 - n}-{n}" for n in range(9, 0, -1))]

A_TURN_IN_TWO = position(
    "2S 9H | 8H 7S",
    "QH | 9S 8S",
    "3S | 9H",
    *["4H | KS", "5S | KH", "6H | AS", "TS | AH", "JH | 4S", "2H | 4H", "8S | AS"],
    stock="AS 2S 3S 4S 5S 6H 7H 8H 9H TH",
)
LONG = position(
    f"2S 3S 4S 5S 6S | {KING_TO_TWO} 9D QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H",
    "2S 3S | TH 9S 8D 7C 6H 5S KD QC JH TS 9D 8C 4H 3S 2D AC QS JD TC 9H 8S 7D 6C 5H 4S 3D 2C AD",
    "8C",
    stock="2S " * 20,
    suits=4,
)

INDICES_FIT = """() => [...document.querySelectorAll("[data-pile='2'] [data-up]")].every((card) => {
  const {fontSize, visibility} = getComputedStyle(card.querySelector("i"), "::before");
  const {bottom, height} = card.getBoundingClientRect();
  const size = parseFloat(fontSize);
  return visibility === "visible" && size >= 12 && size < 1.1 * height && bottom <= innerHeight;
})"""


def spider_game(state, seed=1):
    setup = shuffle(Random(seed), state.suits)
    deal = Deal.objects.create(kind="spider", mode=f"spider{state.suits}", setup=setup)
    return put_in_position(_start(player_id=guest().pk, deal=deal, origin=Origin.RANDOM), state)


def at_spider(browse, state, **options):
    game = spider_game(state)
    return sit(browse(game.player, **options), game)


def from_the_end(column, count):
    return f'[data-pile="{column}"] > :nth-last-child({count})'


def tap(page, locator):
    """A person takes a moment between two taps; less is a double tap."""
    page.wait_for_timeout(320)
    page.touchscreen.tap(*centre(locator))


def by_mouse(page, source, target):
    if target:
        drag(page, page.locator(source), top_of(page, target))
    else:
        page.mouse.click(*centre(page.locator(source)))


def by_touch(page, source, target):
    if not target:
        tap(page, page.locator(source))
        return
    # A flick, however slow the machine: it must not cost the tap that follows.
    screen, began = page.context.new_cdp_session(page), time.time()
    start, end = centre(page.locator(source)), centre(top_of(page, target))
    for step, (kind, places) in enumerate([("Start", [start]), ("Move", [end]), ("End", [])]):
        points = [{"x": x, "y": y} for x, y in places]
        touch = {"type": f"touch{kind}", "touchPoints": points, "timestamp": began + step / 100}
        screen.send("Input.dispatchTouchEvent", touch)


def by_keys(page, source, target):
    if "stock" in source:
        page.keyboard.press("d")
        return
    page.keyboard.press("ArrowRight")
    press_until(page, "ArrowLeft", f"{source.split()[0]} *")
    press_until(page, "ArrowUp", source)
    if target:
        page.keyboard.press("p")
        press_until(page, "ArrowRight", f'[data-pile="{target}"] *')
    page.keyboard.press("Enter")


def play_out(page, moves, how):
    """Each move is a click, if a click would play it."""
    game = game_on(page)
    state = RULES.load(game.snapshot)
    for version, move in enumerate(moves, game.version + 1):
        if move == "draw":
            how(page, ".stock .slot", None)
        else:
            source, count, target = re.split("[:-]", move)
            is_click = move in RULES.click(state, RULES.legal(state)).values()
            how(page, from_the_end(source, count), None if is_click else target)
        settle(page, version)
        state = RULES.apply(state, move)


@pytest.mark.parametrize("how", [by_mouse, by_touch, by_keys])
def test_one_suit_is_won_past_a_refused_draw_and_with_under_ten_cards(browse, how):
    page = at_spider(browse, TWO_RUNS_LEFT, device=PHONE if how is by_touch else DESKTOP)
    expect(stock(page)).to_have_accessible_name("Stock, 1 draw left")
    how(page, ".stock .slot", None)
    expect(page.locator("#notice")).to_contain_text("Column 4 is empty")
    expect(page.locator(".column .slot.hinted")).to_have_count(7)
    play_out(page, TO_THREE_CARDS, how)
    expect(page.locator(".hinted")).to_have_count(0)
    expect(page.get_by_role("group", name="Finished runs: 7")).to_be_attached()
    assert announcements(page)[-1] == (
        "The ace of spades in column 3 to column 1. Turned over the king of spades. "
        "Turned over the jack of spades. Finished a run of spades."
    )
    play_out(page, TO_THE_WIN, how)
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    assert actions_of(game_on(page)) == TO_THREE_CARDS + TO_THE_WIN
    assert len(cards_in(page, "runs")) == 104


def test_a_whole_game_is_won_by_clicks_and_drags(browse):
    start = RULES.start(shuffle(Random(1), suits=1))
    moves = list(RULES.solver().solve(start, Budget(inf, float)).moves)
    page = at_spider(browse, start)
    play_out(page, moves, by_mouse)
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    assert actions_of(game_on(page)) == moves


def test_a_double_tap_draws_once_and_the_run_that_it_finishes_flies_off(browse):
    state = position(f"9H | {KING_TO_TWO}", *["5H"] * 9, stock="AS " + "2H " * 19)
    page = at_spider(browse, state, device=PHONE, reduced_motion="no-preference")
    king = page.locator('[data-card="KS"]').element_handle()
    double_tap(page, stock(page))
    settle(page, 1)
    assert king.evaluate("king => king.matches('.finished > :last-child')")
    assert (cards_in(page, 1), cards_in(page, 2)) == (["9H"], ["5H", "2H"])
    tool(page, "undo").tap()
    settle(page, 2)
    assert (cards_in(page, 1), cards_in(page, "runs")) == (KING_TO_TWO.split(), [])
    assert actions_of(game_on(page)) == ["draw", "undo"]


def test_thirty_cards_are_read_and_a_closed_run_opens_to_be_split(browse):
    page = at_spider(browse, LONG, device=PHONE)
    page.locator("[data-passing] [data-dismisses]").tap()
    assert page.evaluate(INDICES_FIT)
    page.set_viewport_size(SIDEWAYS)
    assert page.evaluate(INDICES_FIT)
    nine, queen, seven = (page.locator(from_the_end(1, count)) for count in (12, 11, 6))
    expect(queen).to_have_accessible_name("the queen of hearts in column 1")
    expect(nine.locator(".face")).not_to_have_css("background-color", "rgb(255, 240, 201)")
    expect(page.locator('[data-card="AD"] .face')).to_have_css(
        "background-color", "rgb(255, 240, 201)"
    )
    assert seven.bounding_box()["height"] < 22 < queen.bounding_box()["height"]
    tap(page, seven)
    assert seven.bounding_box()["height"] > 24 and in_sight(page, seven)
    assert game_on(page).version == 0
    tap(page, seven)
    settle(page, 1)
    assert cards_in(page, 3) == ["8C", "7H", "6H", "5H", "4H", "3H", "2H"]
    expect(page.locator(".card.open")).to_have_count(0)
    tool(page, "pause").tap()
    expect(page.locator("#board .body:visible")).to_have_count(0)


def ask_for_a_plan(page):
    tool(page, "hint").click()
    page.get_by_role("button", name="Show the plan").click()
    expect(page.locator("#plan")).to_be_visible()


def test_a_plan_is_shown_without_changing_the_game_and_can_be_played(browse, server):
    server.wait_for_solvers()
    page = at_spider(browse, A_TURN_IN_TWO)
    ask_for_a_plan(page)
    expect(page.locator("#plan")).to_contain_text("1/2 The 7 of spades in column 1 to column 2")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    assert [cards_in(page, column) for column in (1, 2, 3)] == [
        [],
        ["9S", "8S", "7S"],
        ["9H", "8H"],
    ]
    page.keyboard.press("Escape")
    expect(page.locator(".hinted")).to_have_attribute("data-card", "7S")
    assert (cards_in(page, 3), game_on(page).version) == (["9H"], 0)
    tool(page, "hint").click()
    page.get_by_role("button", name="Show the plan").click()
    page.get_by_role("button", name="Play the plan").click()
    expect(page.locator('[data-pile="1"] [data-card="9H"]')).to_be_attached()
    assert actions_of(game_on(page)) == ["1:1-2", "1:1-3"]


def test_the_browser_gets_the_same_wherever_the_unseen_cards_lie(browse, server):
    server.wait_for_solvers()

    def received(seed):
        game = spider_game(with_unseen_shuffled(A_TURN_IN_TWO, Random(seed)), seed)
        page, frames = browse(game.player), []
        page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        html = page.goto(game.get_absolute_url()).text().replace(str(game.uuid), "")
        ask_for_a_plan(sit(page))
        messages = {each["type"]: each | {"ack": ""} for each in map(json.loads, frames)}
        return re.sub(r'(csrfmiddlewaretoken" value|nonce)="[^"]*"', "", html), messages

    first, second = received(1), received(2)
    assert {"board", "hint"} <= first[1].keys() and '"KS"' in first[0]
    assert first == second


def test_a_bot_is_raced_on_a_track_that_moves_before_any_run(browse):
    page = browse(device=PHONE)
    page.clock.install()
    page.goto("/races/?variant=spider1")
    page.get_by_role("button", name="Find a rival").click()
    expect(page.locator("#waited")).to_be_visible()
    page.clock.fast_forward(15_000)
    page.get_by_role("button", name="Beginner", exact=True).click()
    expect(page.locator("#track")).to_contain_text("Beginner bot")
    game = game_on(sit(page))
    state, moves = RULES.load(game.snapshot), []
    while state.face_down() == 44:
        moves.append(RULES.quick_hint(state).move)
        state = RULES.apply(state, moves[-1])
    play_out(page, moves, by_touch)
    expect(page.locator("#track .own")).to_have_attribute("style", re.compile(r"--turned: 0\.00"))
    expect(page.locator("#track .own .figure")).to_have_text("1%")
    assert game.seat.race.minutes == 30
    tool(page, "resign").click()
    agree(page)
    expect(page.locator(".standings")).to_contain_text(f"{state.face_down()} face down")
