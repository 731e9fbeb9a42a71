"""FreeCell from a number's page to its par line, at its limits, in review and in a race."""

from itertools import accumulate
from math import inf

import pytest
from playwright.sync_api import expect

from benchmarks.chromium import DESKTOP, PHONE
from engine.contract import Budget, Verdict
from engine.freecell import RULES, numbered_deal
from engine.freecell.rules import settled
from engine.freecell.solver.grading import natural_line
from games.models import Deal, Origin
from tests.browser.driving import (
    by_keys,
    by_mouse,
    by_taps,
    card,
    cards_in,
    centre,
    drag,
    game_on,
    in_sight,
    settle,
    sit,
    tool,
    top_of,
)
from tests.factories import _start, account, guest, play
from tests.freecell_positions import setup

ENDLESS = Budget(inf, float)
NUMBER = 164
SMALL = PHONE | {"viewport": {"width": 320, "height": 568}}
SIDEWAYS = PHONE | {"viewport": {"width": 568, "height": 320}}
NINETEEN = "AS 2C 9D 4C 7D 3D KS QH JC TD 9S 8H 7C 6D 5S 4H 3C 2D AC"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def game_of(dealt):
    deal = Deal.objects.create(kind="freecell", mode=f"freecell{dealt['cells']}", setup=dealt)
    return _start(player_id=guest().pk, deal=deal, origin=Origin.RANDOM)


def follow(page, moves, how=by_mouse):
    """Plays the moves of a line that don't play themselves."""
    game = game_on(page)
    state, done = RULES.load(game.snapshot), 0
    while done < len(moves):
        how(page, state, moves[done])
        moved = RULES.apply(state, moves[done])
        state = settled(moved)
        done += 1 + len(RULES.safe_moves(moved)) + len(RULES.automatic(state))
        settle(page, game.version + done)


@pytest.mark.parametrize(
    ("how", "device"),
    [(by_mouse, DESKTOP), (by_taps, SMALL), (by_keys, DESKTOP)],
    ids=["mouse", "touch", "keyboard"],
)
def test_a_numbered_deal_is_won_at_par(browse, server, how, device):
    server.wait_for_solvers()
    page = browse(account("ann", preferences={"tap": "picks"} if how is by_taps else {}), device)
    page.goto(f"/freecell/{NUMBER}/")
    line = RULES.solver().solve(RULES.start({"number": NUMBER}), ENDLESS).moves
    expect(page.locator("#par")).to_have_text(str(len(line)))
    press(page, "Play")
    follow(sit(page), line, how)
    expect(page.locator("#result")).to_contain_text("You made par.")
    expect(page.locator("#result")).to_contain_text("No. 1 in Fewest moves on this deal")
    if how is by_mouse:
        page.get_by_role("link", name="Watch the par line").click()
        expect(page.locator("#move-list li")).to_have_count(len(line) + 1)
        page.go_back()
    press(page, f"Next: #{NUMBER + 1}")
    expect(page.locator(".marks")).to_contain_text(f"Deal #{NUMBER + 1}")


def test_a_long_column_stays_playable_and_says_what_can_move(browse):
    columns = (NINETEEN, "KH 5D 8S 3S 6H", "QD JS", "KD QS JD TC 9H 8C", "2S 6S", "5C", "4D")
    for device in (SMALL, SIDEWAYS):
        game = game_of(setup(*columns, free="KC 7H", rest=8))
        page = sit(browse(game.player, device), game)
        assert all(in_sight(page, card(page, code)) for code in NINETEEN.split())
        expect(page.locator("#room")).to_have_text("3")
        card(page, "KD").tap()
        expect(page.locator("#notice")).to_contain_text("Not enough room for a run of 6 cards.")
        card(page, "AC").tap()
        expect(top_of(page, "D")).to_have_attribute("data-card", "2D")
        tool(page, "undo").tap()
        expect(top_of(page, "1")).to_have_attribute("data-card", "AC")
        assert cards_in(page, "1") == NINETEEN.split()

    page.set_viewport_size(DESKTOP["viewport"])
    drag(page, card(page, "TD"), top_of(page, "3"))
    expect(page.locator("#notice")).to_contain_text("that run has 10 cards, and you can move 3")
    page.mouse.move(*centre(card(page, "5D")))
    page.mouse.down(button="right")
    expect(card(page, "5D")).to_have_css("z-index", "2")
    page.mouse.up(button="right")
    page.keyboard.press("b")
    expect(page.locator("#notice")).to_contain_text("Cell a: the king of clubs")
    press(page, "More")
    press(page, "Light the next cards to go up")
    expect(card(page, "AS").locator(".face")).to_have_css("background-color", "rgb(255, 232, 156)")
    assert not game_on(page).assisted


def a_losing_move():
    """A two-cell deal, a line that keeps the win, the move that loses it, and one that doesn't."""
    solver = RULES.solver()
    for number in range(1, 50):
        state = RULES.start(dealt := numbered_deal(number, 2))
        line = natural_line(state, 1) if solver.decide(state, ENDLESS) is Verdict.SOLVABLE else ()
        for turn, move in enumerate(line):
            after = RULES.apply(state, move)
            if solver.decide(after, ENDLESS) is Verdict.IMPOSSIBLE:
                return dealt, line[:turn], move, solver.solve(state, ENDLESS).moves[0]
            state = after
    raise AssertionError("No game was lost")


def test_a_lost_game_leads_back_and_then_through_its_lesson(browse, server):
    dealt, line, losing, saving = a_losing_move()
    before, game = RULES.start(dealt | {"moves": [*line]}), play(game_of(dealt), *line)
    server.wait_for_solvers()
    page = sit(browse(game.player), game)
    follow(page, [losing])
    tool(page, "check").click()
    page.locator("#notice").get_by_role("button", name="Undo").click()
    expect(tool(page, "redo")).to_have_attribute("aria-disabled", "false")
    assert RULES.load(game_on(page).snapshot) == before

    play(game, losing, "resign")
    page.reload()
    page.get_by_role("link", name="Could I have won?").click()
    press(page, "Learn from your mistakes")
    expect(page.locator(".feedback")).to_contain_text("Find a better move")
    by_mouse(page, before, losing)
    expect(page.locator(".feedback")).to_contain_text("the move that was played")
    by_mouse(page, before, saving)
    expect(page.locator(".feedback")).to_contain_text("Yes! That keeps the win.")


def test_a_bot_is_raced_and_beaten(browse, server):
    dealt = {key: value for key, value in numbered_deal(NUMBER).items() if key != "number"}
    fields = {"kind": "freecell", "mode": "freecell4", "known_winnable": True, "spare": True}
    Deal.objects.create(**fields, setup=dealt)
    line = RULES.solver().solve(RULES.start(dealt), ENDLESS).moves
    server.wait_for_solvers()
    page = browse(device=PHONE)
    page.clock.install()
    page.goto("/races/?variant=freecell4")
    press(page, "Find a rival")
    expect(page.locator("#waited")).to_be_visible()
    page.clock.fast_forward(15_000)
    press(page, "Beginner")
    expect(page.locator("#track")).to_contain_text("Beginner bot")
    follow(sit(page), line[:1])
    # All but the ends are played behind the page's back, to save time.
    states = accumulate(line, RULES.apply, initial=RULES.start(dealt))
    last = next(turn for turn, state in enumerate(states) if RULES.automatic(state)) - 1
    game = game_on(page)
    play(game, *line[game.depth : last])
    page.reload()
    follow(sit(page), line[last:])
    expect(page.get_by_role("heading", level=1)).to_have_text("You won the race!")
