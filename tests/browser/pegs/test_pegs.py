import pytest
from playwright.sync_api import expect

from benchmarks.chromium import PHONE
from engine.pegs.notation import write_line
from engine.pegs.puzzles import PUZZLES
from tests.browser.driving import drag, game_on, hole, press_until, settle, sit, tool, type_jump
from tests.factories import LATIN_CROSS, account, guest, peg_game, play, ranked

LONG_TRIANGLE = "33/35 35/55 53/33 23/43 44/42 55/53 63/43 42/44"
COUNTS = ["12 even"] * 3 + ["0 even", "0 even", "1 odd"]
"""The colours of the French centre game: at the start, and of one peg in the centre."""


def by_drag(page, origin, landing):
    drag(page, hole(page, origin), hole(page, landing))


def by_taps(page, origin, landing):
    hole(page, origin).tap()
    expect(hole(page, landing)).to_contain_class("lit")
    hole(page, landing).tap()


def by_keys(page, origin, landing):
    press_until(page, "Tab", f'[data-hole="{origin}"]')
    page.keyboard.press("Enter")
    arrow = {20: "Right", -20: "Left", 2: "Up", -2: "Down"}[int(landing) - int(origin)]
    for key in (f"Arrow{arrow}", f"Arrow{arrow}", "Space"):
        page.keyboard.press(key)


@pytest.mark.parametrize("how", [by_drag, by_taps, by_keys])
def test_the_latin_cross_is_solved_by_hand(browse, how):
    page = browse(device=PHONE) if how is by_taps else browse()
    page.goto("/pegs/")
    page.get_by_role("button", name="Latin cross").click()
    sit(page)
    for version, jump in enumerate(LATIN_CROSS, 1):
        how(page, *jump.split("/"))
        settle(page, version)
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
    expect(page.locator("#line li")).to_have_text(LATIN_CROSS)
    page.goto("/pegs/")
    expect(page.get_by_role("button", name="Latin cross")).to_contain_text("Solved in 5 moves")


def test_a_diagonal_jump_is_played_where_allowed_and_refused_elsewhere(browse):
    page = sit(browse(player := guest()), peg_game(player, "diag-63-41"))
    type_jump(page, "63/41")
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()

    sit(page, peg_game(player, "diag-63-41")).get_by_role("button", name="More").click()
    page.get_by_role("button", name="Start again without diagonals").click()
    expect(page.locator("#state")).to_contain_text("No jump is left")
    for attempt in (lambda: type_jump(page, "63/41"), lambda: by_drag(page, "63", "41")):
        type_jump(page, "63/zz")
        expect(page.locator("#notice")).to_contain_text("“63/zz” is not a jump")
        attempt()
        expect(page.locator("#notice")).to_contain_text("Diagonal jumps aren’t allowed")
    assert game_on(page).version == 0


def test_the_solver_says_so_first_then_leads_back_and_hints(browse, server):
    page = sit(browse(player := ranked()), peg_game(player))
    server.wait_for_solvers()
    type_jump(page, "44-42, 45/47")
    settle(page, 2)
    tool(page, "check").click()
    expect(page.locator("#confirm")).to_contain_text("counts as assisted")
    assert not game_on(page).assisted
    page.get_by_role("button", name="Ask", exact=True).click()
    page.get_by_role("button", name="Undo 2 jumps").click()
    settle(page, 4)
    for version in range(5, 10):
        tool(page, "hint").click()
        page.locator(".hinted").click()
        page.locator(".hint-target").click()
        settle(page, version)
    assert (game_on(page).status, game_on(page).assisted) == ("won", True)


def test_a_complete_reussite_warns_of_a_start_that_cannot_be_solved(browse):
    page = browse()
    page.goto("/pegs/")
    french = page.locator(".picker").first
    french.get_by_role("button", name="Take off 44").click()
    expect(french).to_contain_text("With 44 empty, this can’t be solved.")
    expect(french.locator(".colours dd")).to_have_text(COUNTS)
    page.get_by_role("switch", name="Allow diagonals").check()
    expect(french).to_contain_text("With 44 empty and diagonals, this can be solved.")
    expect(french.locator(".colours")).to_have_count(0)
    french.get_by_role("button", name="Play", exact=True).click()
    assert game_on(sit(page)).deal.setup["diagonal"]

    page.goto("/pegs/")
    french.get_by_role("button", name="Take off 75").click()
    french.get_by_role("button", name="Play", exact=True).click()
    assert game_on(sit(page)).mode == "french37-13-any"
    expect(hole(page, "75")).to_have_accessible_name("Empty hole 75")
    expect(page.locator(".goal h2")).to_have_text("French board, starting at a corner (hole 75)")


def test_a_problem_is_designed_solved_shared_and_played(browse, server):
    page = browse()
    server.wait_for_solvers()
    page.goto("/pegs/solver/")
    start, solve = page.locator("[data-editor=start]"), page.get_by_role("button", name="Solve")
    start.get_by_role("button", name="Empty", exact=True).click()
    solve.click()
    expect(page.get_by_role("alert")).to_contain_text("The start is empty")
    for name in ("63", "53", "44"):
        start.locator(f'[data-hole="{name}"]').click()
    page.get_by_role("textbox", name="Target").fill("14")
    solve.click()
    expect(page.locator("#verdict")).to_have_text("Impossible")
    page.get_by_role("textbox", name="Target").fill("45")
    solve.click()
    expect(page.locator("#reason")).to_have_text("63/43/45")
    page.get_by_role("button", name="Go to the end").click()
    expect(page.locator("#board [data-peg]")).to_have_attribute("data-hole", "45")

    friend = browse()
    friend.goto(page.url)
    expect(friend.locator("#reason")).to_have_text("63/43/45")
    friend.get_by_role("button", name="Play this").click()
    type_jump(sit(friend), "63/43/45")
    expect(friend.locator("#result")).to_contain_text("This was practice")


def paste(field, text):
    field.evaluate(
        """(field, text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          field.focus();
          field.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
        }""",
        text,
    )


def test_a_pasted_algebraic_solution_makes_par_and_the_par_line_plays(browse):
    page = sit(browse(player := guest()), peg_game(player, "english33-44-44"))
    expect(page.locator("#par")).to_have_text("18")
    page.evaluate("document.documentElement.dataset.notation = 'algebraic'")
    expect(hole(page, "46")).to_have_accessible_name("Peg in d2")
    line = write_line(PUZZLES["english33-44-44"].par.jumps)
    algebraic = [
        "-".join(f"{' abcdefg'[int(x)]}{8 - int(y)}" for x, y in move.split("/"))
        for move in line.split(", ")
    ]
    numbered = "\r\n".join(f"{number}. {move}" for number, move in enumerate(algebraic, 1))
    paste(page.get_by_label("Type a jump"), f"The centre game\r\n```\r\n{numbered}.\r\n```")
    assert hole(page, "46").evaluate("e => getComputedStyle(e, '::after').content") != "none"
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_contain_text("You made par, and it can’t be beaten")
    expect(page.locator("#line li")).to_have_text(algebraic)
    page.get_by_role("link", name="Watch the par line").click()
    expect(page.locator("#par-line")).to_have_text(line)
    page.get_by_role("button", name="Go to the end").click()
    expect(page.locator("#board [data-peg]")).to_have_attribute("data-hole", "44")
    expect(page.locator("#moves")).to_have_text("18")


def test_rows_counted_from_the_bottom_are_said_and_offline_only_plain_jumps_wait(browse):
    page = sit(browse(player := guest()), peg_game(player))
    type_jump(page, "d5-b5")
    expect(page.locator("#typed-remark")).to_contain_text("counted from the bottom")
    expect(page.locator("#line li")).to_have_text(["45/25"])
    page.context.set_offline(True)
    type_jump(page, "d5-d3")
    expect(page.locator("#typed-remark")).to_contain_text("needs the connection")
    expect(page.get_by_label("Type a jump")).to_have_value("d5-d3")
    type_jump(page, "43/45")
    expect(hole(page, "45")).to_have_accessible_name("Peg in 45")
    page.context.set_offline(False)
    settle(page, 2)
    type_jump(page, "e5-c5, b5-d5, d6-d4")
    expect(page.locator("#result")).to_contain_text("counted from the bottom")


def test_the_table_shows_why_a_start_is_impossible(browse, server):
    page = browse()
    server.wait_for_solvers()
    page.goto("/pegs/solver/?vacate=44")
    expect(page.locator("#colours dd")).to_have_text(COUNTS)
    page.get_by_role("button", name="Play this").click()
    tool(sit(page), "check").click()
    page.get_by_role("button", name="Show why").click()
    expect(page.locator("#why-lost dd")).to_have_text(COUNTS)


def test_the_catalogue_leads_with_the_centre_game_and_filters_and_folds(browse):
    page = browse(device=PHONE)
    page.goto("/pegs/")
    expect(page.locator(".puzzle[value=english33-44-44]")).to_be_in_viewport(ratio=1)
    finishes = page.locator("#finish .puzzle:visible")
    expect(finishes).to_have_count(2)
    page.locator("#finish").get_by_role("button", name="Show all").tap()
    expect(finishes).to_have_count(page.locator("#finish .puzzle").count())
    page.get_by_label("Board", exact=True).select_option("english33")
    page.get_by_label("Difficulty", exact=True).select_option("5")
    page.reload()
    shown = page.locator(".puzzle:visible").evaluate_all("all => all.map(each => each.value)")
    hardest = [p for p in PUZZLES.values() if (p.setup["board"], p.difficulty) == ("english33", 5)]
    assert sorted(shown) == sorted(puzzle.id for puzzle in hardest) != []


def test_the_lesson_corrects_a_wrong_jump_and_ends_in_the_centre_game(browse):
    page = browse(device=PHONE)
    page.goto("/pegs/lesson/")
    status = page.locator("#lesson-status")
    by_taps(page, "46", "44")
    by_taps(page, "65", "45")
    by_taps(page, "44", "46")
    expect(status).to_have_text("Well done!")
    page.get_by_role("button", name="Next").tap()
    by_taps(page, "57", "55")
    by_taps(page, "36", "56")
    expect(status).to_contain_text("Undo a jump")
    page.get_by_role("button", name="Undo").tap()
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".hinted")).to_have_count(1)
    page.goto("/pegs/lesson/?step=11")
    by_taps(page, "42", "44")
    expect(status).to_contain_text("solved the centre game")
    page.get_by_role("button", name="Play the centre game").tap()
    page.wait_for_url("**/games/*/")
    assert game_on(sit(page)).mode == "english33-44-44"


def test_a_drawing_is_pasted_and_swapped_and_its_solution_shortened(browse, server):
    page = browse()
    server.wait_for_solvers()
    page.goto("/pegs/solver/")
    start = page.locator("[data-editor=start]")
    start.get_by_role("textbox").fill("ooo\nooo\nooooooo\nooo.ooo\nooooooo\nooo\nooo")
    start.get_by_role("button", name="Swap").click()
    expect(start.get_by_role("textbox")).to_have_value("44")
    start.get_by_role("textbox").fill("ooo\nooo\nooooooo\noooxooo\nooooooo\nooo\nooo")
    expect(start).to_contain_text("read with “o” as a peg")
    expect(start.locator("[data-peg]")).to_have_count(32)
    page.get_by_role("textbox", name="Target").fill("d4")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("#count")).to_contain_text("the best found")

    page.route("**/solver/run/", lambda route: None)
    page.get_by_role("button", name="Find a shorter one").click()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#solution")).to_be_visible()
    page.unroute("**/solver/run/")

    page.goto(f"/pegs/solver/?puzzle=triangle&moves={LONG_TRIANGLE}")
    expect(page.locator("#count")).to_have_text("7 moves: the best found.")
    page.get_by_role("button", name="Find a shorter one").click()
    expect(page.locator("#count")).to_have_text("4 moves: the shortest.")
    expect(page.get_by_role("button", name="Find a shorter one")).to_be_hidden()


def test_a_search_can_be_cancelled(browse):
    page = browse()
    page.route("**/solver/run/", lambda route: None)
    page.goto("/pegs/solver/?puzzle=letter-m")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#verdict")).to_have_text("Cancelled")


def test_staff_replay_a_peg_game_from_the_admin(browse):
    play(peg_game(account()), *LATIN_CROSS)
    page = browse(account(is_staff=True))
    page.goto("/admin/games/game/?kind=pegs")
    page.get_by_role("link", name="Replay").click()
    expect(page.locator("#move-list li")).to_have_count(6)
    page.get_by_label("Speed").select_option("8")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#board [data-peg]")).to_have_count(1)
