"""From a blunder, through its lesson, to the better move."""

import pytest
from playwright.sync_api import expect

from engine.klondike import RULES
from tests.browser.driving import by_keys, by_mouse, game_on, sit, tool
from tests.browser.pages.test_axe import AXE, RUN
from tests.factories import guest, klondike_game, peg_game, play
from tests.positions import BAD_LUCK, BLUNDER, easy_deal, greedy_game, roundabout_win


def reviewed(browse, server, game, query=""):
    server.wait_for_solvers()
    page = browse(game.player)
    page.goto(f"{game.get_absolute_url()}review/{query}")
    expect(page.locator("#review-progress")).to_be_hidden()
    return page


def lost_by(recipe, *later):
    setup, moves = greedy_game(*recipe)
    game = play(klondike_game(guest(), setup), *moves, *later, "resign")
    return game, RULES.start({**setup, "moves": moves[:-1]}), moves[-1]


def violations(page):
    page.evaluate(AXE.read_text())
    return page.evaluate(RUN)


@pytest.mark.parametrize("how", [by_mouse, by_keys])
def test_a_blunder_leads_through_its_lesson_to_the_better_move(browse, server, how):
    game, before, played = lost_by(BLUNDER)
    page = reviewed(browse, server, game)
    expect(page.locator("#note")).to_contain_text("Move 12 · Blunder")
    expect(page.locator("#note")).to_contain_text("the jack of spades needed it more")
    expect(page.locator(".arrows polygon")).to_have_count(2)
    expect(page.locator(".arrows .chance")).to_have_count(2)
    learn = page.get_by_role("button", name="Learn from your mistakes")
    learn.click() if how is by_mouse else learn.press("Enter")
    expect(page.locator(".feedback")).to_contain_text("Find a better move")
    expect(page.locator(".arrows polygon.better")).to_have_count(0)
    how(page, before, played)
    expect(page.locator(".feedback")).to_contain_text("the move that was played")
    expect(page.locator(".arrows polygon.played")).to_be_visible()
    how(page, before, "JS-1")
    expect(page.locator(".feedback")).to_contain_text("Yes! That keeps a chance of")
    if how is by_mouse:
        page.emulate_media(color_scheme="dark")
        assert violations(page) == []
    page.keyboard.press("Enter")
    expect(learn).to_be_focused()
    expect(page.locator(".arrows polygon")).to_have_count(2)


def test_bad_luck_shows_its_card_and_any_position_can_be_tried_again(browse, server):
    game, before, _ = lost_by(BAD_LUCK, *["draw"] * 5)
    page = reviewed(browse, server, game, "?move=0")
    expect(page.locator("#scrubber")).to_have_value("0")
    expect(page.locator("#move-list [data-times]")).to_have_attribute("data-times", "5")
    page.locator("#moments").get_by_role("button", name="Bad luck").click()
    expect(page.locator("#note")).to_contain_text("The card to blame is the 6 of diamonds")
    expect(page.locator(".arrows .named")).to_be_visible()
    assert violations(page) == []
    page.locator("#move-list [data-times]").click()
    expect(page.locator("#move-list [data-times]")).to_have_count(0)
    page.get_by_role("button", name="Try again from here").click()
    assert len(RULES.load(game_on(sit(page)).snapshot).stock) == len(before.stock) - 1


def test_a_player_in_circles_is_offered_a_hint_and_then_shown_the_way_on(browse, server):
    game = play(klondike_game(guest(), easy_deal()[0]), *["draw"] * 25)
    server.wait_for_solvers()
    page = sit(browse(game.player), game)
    for _ in range(50):
        page.locator(".stock .slot").press("Enter")
    expect(page.locator("#state")).to_contain_text("Going in circles?")
    game.refresh_from_db()
    page = reviewed(browse, server, play(game, "resign"))
    expect(page.locator("#note")).to_contain_text("Overlooked move")
    expect(page.locator(".arrows polygon.better")).to_be_visible()
    expect(page.locator("#accuracy strong")).not_to_have_text("100")
    page.get_by_role("button", name="Learn from your mistakes").click()
    page.get_by_role("button", name="See the answer").click()
    answer = page.locator("#lesson-play-on [name=then]").get_attribute("value").split()
    with page.expect_navigation():
        page.get_by_role("button", name="Play on from here").click()
    assert game_on(sit(page)).deal.setup["moves"][-len(answer) :] == answer


def test_a_peg_lesson_shows_the_saving_jump(browse, server):
    page = reviewed(browse, server, play(peg_game(guest()), "45/25", "43/45", "45/47", "resign"))
    expect(page.locator("#note")).to_contain_text("Move 2 · Blunder")
    page.emulate_media(color_scheme="dark")
    assert violations(page) == []
    page.get_by_role("button", name="Learn from your mistakes").click()
    page.get_by_role("button", name="See the answer").click()
    expect(page.locator(".arrows polygon.better")).to_have_count(2)
    expect(page.locator("#note")).to_contain_text("can no longer be reached")


def test_a_detour_shows_its_shorter_line_and_has_a_lesson(browse, server):
    game = play(peg_game(guest(), "pyramid"), *roundabout_win("pyramid"))
    page = reviewed(browse, server, game)
    expect(page.locator("#note")).to_contain_text("Detour")
    expect(page.locator("#accuracy")).to_be_visible()
    assert violations(page) == []
    page.get_by_role("button", name="Watch the shorter line").click()
    expect(page.locator("#outcome")).to_have_text("The winning line")
    page.get_by_role("button", name="Back to the game").click()
    page.get_by_role("button", name="Learn from your mistakes").click()
    page.get_by_role("button", name="See the answer").click()
    expect(page.locator("#note")).to_contain_text("The better move wins with")


def test_no_hint_points_to_the_solver(browse, server):
    game = play(peg_game(guest()), "44/42")
    server.wait_for_solvers()
    page = sit(browse(game.player), game)
    tool(page, "hint").click()
    page.locator("#notice").get_by_role("button", name="Solvable?").click()
    expect(page.locator("#notice")).to_contain_text("it could be won earlier")
