import pytest
from playwright.sync_api import expect

from benchmarks.chromium import PHONE
from tests.browser.table import drag, game_on, hole, press_until, settle, sit, tool, type_jump
from tests.factories import LATIN_CROSS, account, guest, peg_game, play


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
    page = sit(browse(player := guest()), peg_game(player))
    server.wait_for_solvers()
    type_jump(page, "44-42, 45/47")
    settle(page, 2)
    tool(page, "check").click()
    expect(page.locator("#confirm")).to_contain_text("counts as assisted")
    assert not game_on(page).assisted
    page.get_by_role("button", name="Ask", exact=True).click()
    page.get_by_role("button", name="Undo 2 moves").click()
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
    expect(french).to_contain_text("this can’t be solved. The position class")
    french.get_by_role("button", name="Take off 75").click()
    french.get_by_role("button", name="Play", exact=True).click()
    assert game_on(sit(page)).mode == "french37-13-any"
    expect(hole(page, "75")).to_have_accessible_name("Empty hole 75")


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
