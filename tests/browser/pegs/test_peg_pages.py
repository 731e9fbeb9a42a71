"""What the peg pages read, keep and say."""

import pytest
from playwright.sync_api import expect

from benchmarks.chromium import DESKTOP, PHONE
from engine.pegs.boards import ENGLISH, FRENCH
from engine.pegs.puzzles import PUZZLES
from tests.browser.driving import game_on, hole, sit, type_jump
from tests.browser.review.test_review import reviewed
from tests.engine.pegs.test_drawings import CROSS, drawn, less
from tests.factories import LATIN_CROSS, guest, peg_game, play

NAMES_COVERED = """() => {
  const felt = document.querySelector(".stage .felt").getBoundingClientRect();
  const arrows = [...document.querySelectorAll(".arrows polygon")];
  return [...document.querySelectorAll("#board .hole")].filter((hole) => {
    const { x, y, width } = hole.getBoundingClientRect();
    const em = parseFloat(getComputedStyle(hole, "::after").fontSize);
    const across = [-0.6, 0, 0.6].map((part) => x - felt.x + width / 2 + part * em);
    const down = [-0.4, 0, 0.4].map((part) => y - felt.y + width / 2 + part * em);
    const points = across.flatMap((x) => down.map((y) => new DOMPoint(x, y)));
    return arrows.some((arrow) => points.some((point) => arrow.isPointInFill(point)));
  }).map((hole) => hole.dataset.hole);
}"""


def choose_notation(page, name):
    page.evaluate("name => document.documentElement.dataset.notation = name", name)


def draw_in(page, part, *drawing):
    editor = page.locator(f"[data-editor={part}]")
    editor.get_by_role("textbox").fill("\n".join(drawn(*drawing)))
    return editor


def test_the_french_centre_game_is_impossible_whatever_its_marks(browse, server):
    page = browse()
    server.wait_for_solvers()
    page.goto("/pegs/solver/?board=english33&start=44+45")
    start = draw_in(page, "start", FRENCH, less(FRENCH, "44"), "·o")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("#verdict")).to_have_text("Impossible")
    expect(start.locator("[data-peg]")).to_have_count(36)


def test_an_english_target_takes_no_peg_from_a_french_start(browse):
    page = browse()
    page.goto("/pegs/solver/?vacate=44")
    target = draw_in(page, "target", ENGLISH, ["44"])
    expect(target).to_contain_text("another board: English board")
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("alert")).to_contain_text("another board: English board")
    expect(page.locator("[data-editor=start] [data-peg]")).to_have_count(36)
    page.get_by_role("radio", name="English board").check()
    expect(target.locator("[data-peg]")).to_have_attribute("data-hole", "44")


def test_an_english_start_takes_no_peg_from_a_french_target(browse):
    page = browse()
    page.goto("/pegs/solver/?vacate=44")
    page.get_by_role("textbox", name="Target").fill("22 44")
    draw_in(page, "start", ENGLISH, less(ENGLISH, "44"))
    expect(page.locator("[data-editor=target]")).to_contain_text("There is no hole 22")
    expect(page.get_by_role("textbox", name="Target")).to_have_value("22 44")


def test_a_drawing_that_reads_both_ways_is_asked_about(browse):
    page = browse()
    page.goto("/pegs/solver/")
    start = draw_in(page, "start", FRENCH, CROSS, "·o")
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("alert")).to_have_text("Start: Which mark is the peg, “o” or “·”?")
    start.get_by_role("button", name="“·” is the peg").click()
    expect(start.get_by_role("textbox")).to_have_value(" ".join(CROSS))


def test_a_click_on_the_start_does_not_turn_a_drawn_target_round(browse):
    page = browse()
    page.goto("/pegs/solver/")
    target = draw_in(page, "target", FRENCH, CROSS, "ox")
    start = draw_in(page, "start", FRENCH, less(FRENCH, "44"), "ox")
    expect(start.locator("[data-peg]")).to_have_count(36)
    expect(target.locator("[data-peg]")).to_have_count(len(CROSS))
    start.locator('[data-hole="47"]').click()
    expect(target.get_by_role("textbox")).to_have_value(" ".join(CROSS))


def test_a_slip_in_the_players_own_notation_is_refused(browse):
    page = sit(browse(player := guest()), peg_game(player, "corner-to-corner"))
    choose_notation(page, "algebraic")
    type_jump(page, "e7-c7")
    expect(page.locator("#notice")).to_contain_text("c7 is taken")
    assert game_on(page).version == 0

    page.goto("/pegs/solver/?puzzle=corner-to-corner")
    choose_notation(page, "algebraic")
    page.get_by_label("Your moves").fill("e7-c7")
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("alert")).to_contain_text("c7 is taken")


def test_a_shorter_solution_outlasts_the_page_and_owns_up_to_another_opening(browse, server):
    page, own = browse(), "33/35/55, 53/33, 23/43, 44/42, 55/53, 63/43"
    server.wait_for_solvers()
    page.goto(f"/pegs/solver/?puzzle=triangle&moves={own}")
    page.get_by_role("button", name="Find a shorter one").click()
    expect(page.locator("#count")).to_have_text("4 moves: the shortest.")
    line = page.locator("#reason").text_content()

    def shows_it(page):
        expect(page.locator("#reason")).to_have_text(line)
        expect(page.locator("#remark")).to_contain_text("doesn’t begin with your moves")
        expect(page.get_by_label("Your moves")).to_have_value(own)
        expect(page.locator("#move-list li:last-child span").first).to_have_text("4")

    shows_it(page)
    (friend := browse()).goto(page.url)
    shows_it(friend)
    page.reload()
    shows_it(page)
    page.get_by_role("button", name="Play this").click()
    sit(page).go_back()
    shows_it(page)
    page.get_by_label("Your moves").fill("33/35")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("#reason")).to_contain_text("33/35")
    assert "solution" not in page.url


def test_a_bad_field_keeps_the_board_and_the_diagonals(browse):
    page = browse()
    page.goto("/pegs/solver/?board=english33&diagonal=1&start=44+99")
    expect(page.get_by_role("radio", name="English board")).to_be_checked()
    expect(page.get_by_role("switch", name="Allow diagonals")).to_be_checked()
    expect(page.get_by_role("textbox", name="Start")).to_have_value("44 99")


def test_a_long_paste_is_refused_in_plain_words(browse):
    page, refusal = browse(player := guest()), "The text is over 10000 characters."
    type_jump(sit(page, peg_game(player)), "d2-d4 " * 2000)
    expect(page.locator("#typed-remark")).to_have_text(refusal)
    page.goto("/pegs/solver/")
    for field, said in (("#own-line", refusal), ("#start", f"Start: {refusal}")):
        page.locator(field).fill("d2-d4 " * 2000)
        page.get_by_role("button", name="Solve").click()
        expect(page.get_by_role("alert")).to_have_text(said)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_review_names_holes_as_its_board_does_and_leaves_them_in_sight(browse, server, device):
    game = play(peg_game(guest()), "45/25", "43/45", "45/47", "resign")
    page = reviewed(lambda player: browse(player, device), server, game)
    expect(page.locator("#review-text")).to_contain_text("jumped from 45 to 47")
    choose_notation(page, "algebraic")
    expect(page.locator("#review-text")).to_contain_text("move 2, which jumped from d3 to d1")
    expect(page.locator("#move-list")).to_contain_text("d3-d1")
    page.get_by_role("button", name="Learn from your mistakes").click()
    page.get_by_role("button", name="See the answer").click()
    expect(page.locator("#note")).to_contain_text("Jumped from d3 to d1")
    assert not any(name in page.locator("#note").text_content() for name in FRENCH.holes)
    assert page.locator(".arrows polygon").count() and page.evaluate(NAMES_COVERED) == []


def test_a_review_speaks_of_no_deal_and_no_score(browse, server):
    page = browse()
    server.wait_for_solvers()
    page.goto("/pegs/solver/?vacate=44")
    page.get_by_role("button", name="Play this").click()
    page.goto(play(game_on(sit(page)), "46/44", "resign").get_absolute_url() + "review/")
    expect(page.locator("#review-text")).to_contain_text("Lost from the start")
    words = page.locator("#main").inner_text().lower()
    assert "deal" not in words and "score" not in words


def test_the_par_lines_rows_are_numbered_by_move(browse):
    game = play(peg_game(player := guest()), *LATIN_CROSS)
    page = browse(player)
    page.goto(f"{game.get_absolute_url()}par/")
    last = page.locator("#move-list li:last-child span").first
    expect(last).to_have_text(str(PUZZLES["latin-cross"].par.moves))


def test_the_lessons_pale_patch_is_where_it_is_played(browse):
    page = browse()
    page.goto("/pegs/lesson/")
    expect(page.locator("#lesson-status")).to_contain_text("On the pale patch")
    expect(hole(page, "44")).to_have_css("background-color", "rgba(255, 243, 209, 0.5)")
    expect(hole(page, "43")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
