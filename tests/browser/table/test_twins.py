"""The test game on the card table, which must tell each card from its twin."""

import pytest
from playwright.sync_api import expect

from games.models import Deal, Origin
from tests.browser.driving import (
    announcements,
    centre,
    drag,
    game_on,
    press_until,
    settle,
    sit,
    tool,
    top_of,
)
from tests.factories import _start, guest, play

pytestmark = pytest.mark.usefixtures("toy")

TABLEAU = [
    ["4S", "4H", "3S", "AS", "2H", "3H"],
    ["AS", "3S", "2H", "4S", "AH"],
    ["2S", "4H", "AH", "3H", "2S"],
]
OPENING = ["2:1-F", "1:1-2", "1:1-F", "1:1-F"]
"""Then the 2 of spades at the end of column 3 can go up, and its twin heads that column."""
ENDING = ["3:1-F", "1:1-F", "3:1-F", "1:1-F", "1:1-F", "3:1-F", "2:2-1", "2:1-F", "1:1-F"]
WIN = [*OPENING, *ENDING, "3:1-F", "2:1-1", "2:1-F", "3:1-F", "1:1-F", "1:1-F"]

NUMBER_THE_CARDS = "cards => cards.forEach((card, number) => { card.id = `card${number}` })"
COLUMNS = """() => Object.fromEntries([...document.querySelectorAll(".column")].map(
  (pile) => [pile.dataset.pile, [...pile.querySelectorAll(".card")].map((card) => card.id)]))"""
IMPORT = """const load = (path) => import(new URL(
  `../${path}`, new URL(document.querySelector("#board").dataset.module, location)));"""


def twins_game(*moves):
    deal = Deal.objects.create(
        kind="twins", mode="twins3", setup={"columns": 3, "tableau": TABLEAU}
    )
    return play(_start(player_id=guest().pk, deal=deal, origin=Origin.RANDOM), *moves)


def from_the_end(column, count):
    return f'[data-pile="{column}"] > :nth-last-child({count})'


def by_drag(page, source, target):
    drag(page, page.locator(source), top_of(page, target))


def by_click(page, source, target):
    if target.startswith("F"):
        page.mouse.click(*centre(page.locator(source)))
    else:
        by_drag(page, source, target)


def by_keys(page, source, target):
    page.keyboard.press("ArrowLeft")
    press_until(page, "ArrowRight", f"{source.split()[0]} *")
    press_until(page, "ArrowUp", source)
    page.keyboard.press("p")
    press_until(page, "ArrowRight", f'[data-pile="{target}"] *')
    page.keyboard.press("Enter")


@pytest.mark.parametrize("how", [by_click, by_drag, by_keys])
def test_it_is_won_and_only_the_cards_that_are_played_move(browse, how):
    game = twins_game()
    page = sit(browse(game.player), game)
    page.locator(".card").evaluate_all(NUMBER_THE_CARDS)
    columns = page.evaluate(COLUMNS)
    for version, move in enumerate(WIN, 1):
        source, count, target = move[0], int(move[2]), move[4]
        how(page, from_the_end(source, count), target.replace("F", "F1"))
        settle(page, version)
        columns[source], run = columns[source][:-count], columns[source][-count:]
        columns.get(target, []).extend(run)
        assert page.evaluate(COLUMNS) == columns
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    assert game_on(page).status == "won"


def test_a_hint_and_a_held_card_mark_the_right_twin_and_its_foundation(browse, server):
    game = twins_game(*OPENING)
    server.wait_for_solvers()
    page = sit(browse(game.player), game)
    page.keyboard.press("b")
    expect(page.locator("#notice")).to_contain_text(
        "Foundation of spades: the ace of spades. Foundation of spades, empty."
    )
    tool(page, "hint").click()
    expect(page.locator(".hinted")).to_have_count(1)
    assert "Hint: The 2 of spades to its foundation." in announcements(page)
    page.locator(from_the_end(3, 1)).press("p")
    for marks, right in (
        (".hinted, .held", from_the_end(3, 1)),
        (".hint-target, .foundation .lit", from_the_end("F1", 1)),
    ):
        assert page.locator(marks).evaluate("(card, right) => card.matches(right)", right)


def test_an_arrow_and_a_ring_point_at_the_right_twin(browse):
    game = twins_game(*OPENING, "resign")
    page = browse(game.player)
    page.goto(f"{game.get_absolute_url()}replay/")
    page.evaluate(
        f"""async (view) => {{ {IMPORT}
          const board = await (await load("board/load.js")).loadBoard();
          board.show({{view}});
          const drawing = {{better: {{moves: ["3:1-F"]}}, piece: "3:5"}};
          const {{Arrows}} = await load("review/arrows.js");
          new Arrows().show(board, document.querySelector("#board"), drawing);
          window.drawn = [...document.querySelectorAll(".arrows svg *")].map(each => each.getBBox())
            .map(({{y, height}}) => [y, y + height]);
        }}""",
        game.snapshot,
    )
    top = page.locator(".felt").bounding_box()["y"]
    first, last = (page.locator(from_the_end(3, count)).bounding_box() for count in (5, 1))
    (ring_top, _), (_, arrow_tail) = page.evaluate("drawn")
    assert top + ring_top == pytest.approx(first["y"], abs=1)
    assert last["y"] < top + arrow_tail < last["y"] + last["height"]


def test_a_card_that_turns_over_is_not_taken_for_the_twin_that_left_it(browse):
    game = twins_game()
    page = sit(browse(game.player), game)
    laid = page.evaluate(
        f"""async () => {{ {IMPORT}
          const {{CardElements}} = await load("cards/elements.js");
          const elements = new CardElements(document.querySelector("#board"));
          const lay = (...columns) => elements.arrange(columns.map((codes, index) => (
            {{id: `${{index + 1}}`, cards: codes.map((code) => ({{code, isUp: !!code}}))}})), []);
          const columns = {COLUMNS};
          lay([null, "9S"], ["TS"]);
          ({NUMBER_THE_CARDS})(document.querySelectorAll(".card"));
          lay(["9S"], ["TS", "9S"]);
          const moved = columns();
          lay([null, "9S"], ["TS"]);
          return [moved, columns()];
        }}"""
    )
    assert laid == [
        {"1": ["card0"], "2": ["card2", "card1"], "3": []},
        {"1": ["card0", "card1"], "2": ["card2"], "3": []},
    ]


def test_a_table_drawn_before_the_deal_takes_the_cards_and_columns_of_its_variant(browse):
    game = twins_game()
    page = browse()
    page.route("**/games/", lambda route: route.abort())
    page.goto("/twins/")
    expect(page.locator(".column:visible")).to_have_count(4)
    page.evaluate(
        f"""async (view) => {{ {IMPORT}
          (await (await load("board/load.js")).loadBoard()).show({{view}});
        }}""",
        game.snapshot,
    )
    expect(page.locator(".column:visible")).to_have_count(3)
    expect(page.get_by_role("button", name="the 2 of spades")).to_have_count(2)
