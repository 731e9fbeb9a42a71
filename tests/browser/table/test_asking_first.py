"""Nothing ends a game with moves in it, or makes a ranked one assisted, without asking."""

from datetime import timedelta
from random import Random

from playwright.sync_api import expect

from benchmarks.chromium import PHONE
from games import policy
from games.challenges import services as challenges
from games.kinds import winnable_variants
from games.models import Game
from klondike_site import paths
from tests.browser.driving import agree, at_table, game_on, in_sight, play_out, settle, sit, tool
from tests.factories import (
    LATIN_CROSS,
    account,
    guest,
    klondike_game,
    lost_game,
    peg_game,
    play,
    put_in_position,
    ranked,
    training_game,
)
from tests.positions import easy_deal, position

COLUMNS = ("AC 2C 3C 4C KC | 6C", "7C", "8C", "9C", "TC", "JC", "QC")
ONE_DRAW_FROM_STUCK = position(*COLUMNS, stock="5C", unturned=1, up=(0, 13, 13, 13), draw=3)


def cancel(page):
    page.locator("#confirm-no").click()
    page.locator("#main:not([data-waiting])").wait_for()


def test_the_stuck_notice_and_restart_ask_and_a_hint_leaves_the_notice(browse):
    page = at_table(browse, ONE_DRAW_FROM_STUCK, player=ranked())
    play_out(page, ["draw"])
    stuck, question = page.locator("#state"), page.locator("#confirm-text")
    for name, asked in (("Resign", "count as a loss"), ("Undo", "counts as assisted")):
        stuck.get_by_role("button", name=name).click()
        expect(question).to_contain_text(asked)
        cancel(page)
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Restart from the beginning").click()
    expect(question).to_contain_text("Your moves showed you new cards")
    cancel(page)
    game = game_on(page)
    assert (game.version, game.assisted) == (1, False)

    tool(page, "hint").click()
    agree(page)
    expect(page.locator("#notice")).to_contain_text("No useful move")
    expect(stuck).to_be_visible()
    stuck.get_by_role("button", name="Close").click()
    expect(stuck).to_be_hidden()


def test_assisted_is_explained_first_and_on_its_badge_and_the_daily_always_asks(browse):
    page = at_table(browse, player=ranked())
    play_out(page, ["draw"])
    tool(page, "undo").click()
    expect(page.locator("#confirm")).to_contain_text("That move showed you a new card")
    page.get_by_label("Don’t ask again").check()
    with page.expect_response("**/preferences/"):
        agree(page)
    page.locator("#assisted").click()
    expect(page.locator("#notice")).to_contain_text("a move that showed a new card was undone")

    player = game_on(page).player
    sit(page, play(klondike_game(player), "draw"))
    tool(page, "undo").click()
    settle(page, 2)
    sit(page, play(klondike_game(player, origin="daily", day=policy.today()), "draw"))
    tool(page, "undo").click()
    expect(page.locator("#confirm")).to_be_visible()
    expect(page.get_by_label("Don’t ask again")).to_be_hidden()


def test_a_vegas_game_is_finished_with_its_score_and_stuck_pegs_lead_to_their_review(browse):
    vegas = {"setup": easy_deal(3)[0] | {"scoring": "vegas"}, "mode": "vegas3"}
    play(klondike_game(player := guest(), **vegas), "draw", "resign")
    spent = ONE_DRAW_FROM_STUCK._replace(score=18, passes_left=0)
    page = sit(browse(player, PHONE), put_in_position(klondike_game(player, **vegas), spent))
    play_out(page, ["draw"])
    expect(page.locator("#state")).to_contain_text("Your running total will be −34.")
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Finish this game").click()
    expect(page.locator("#confirm")).to_contain_text("with 18, which makes your running total −34")
    cancel(page)
    page.locator("#state").get_by_role("button", name="Finish with 18").tap()
    expect(page.locator("#result")).to_contain_text("Finished with 18")
    expect(page.locator("#result")).to_contain_text("Running total: −34")

    stuck = peg_game(player)
    while legal := stuck.rules.legal(stuck.rules.load(stuck.snapshot)):
        stuck = play(stuck, legal[0])
    sit(page, stuck).get_by_role("button", name="End and review").tap()
    page.wait_for_url(f"**{stuck.get_absolute_url()}review/")


def test_an_old_result_panel_asks_about_the_game_begun_since(browse):
    old = lost_game(player := guest())
    page = sit(browse(player, PHONE), old)
    new_game = page.locator("#result").get_by_role("button", name="New game")
    expect(new_game).to_be_visible()
    newer = play(klondike_game(player), "draw", "draw")
    new_game.tap()
    expect(page.locator("#confirm")).to_contain_text("2 moves")
    assert in_sight(page, page.locator("#confirm-text"))
    page.get_by_role("link", name="Continue it").click()
    page.wait_for_url(f"**{newer.get_absolute_url()}")


def starters(player):
    """Each button that starts a game: its template, its page, and the clicks that reach it."""
    lost = lost_game(player).get_absolute_url()
    solved = play(peg_game(player), *LATIN_CROSS).get_absolute_url()
    lost_pegs = play(peg_game(player), "44/42", "resign").get_absolute_url()
    trained = play(training_game(player), "resign").get_absolute_url()
    earlier = f"/daily/?day={policy.today() - timedelta(2)}"
    new_game, deal = "#new-game-button", "#new-game .primary"
    challenge = challenges.on_fresh_deal(
        player=player, variant=winnable_variants()[0], hours=1, address="here"
    )
    picker = '.picker:has([value="english33"])'
    last_jump = '.playable [data-hole="42"]', '[data-hole="44"]'
    return [
        ("play/new_game.html", lost, new_game, deal),
        ("play/new_game.html", "/", new_game, "#new-game label:has([value='3'])", deal),
        ("table/result.html", lost, "#result form .primary"),
        ("play/again.html", lost, "#result form:has([name=again]) button"),
        ("play/again.html", f"{lost}replay/", "form:has([name=again]) button"),
        ("review/review.html", f"{lost_pegs}review/", "#review-retry button"),
        ("daily/start.html", "/daily/?draw=3", ".invitation :is(form button, a.primary)"),
        ("daily/start.html", earlier, ".invitation form button"),
        ("challenges/page.html", challenge.get_absolute_url(), ".invitation form button"),
        ("deals/solver.html", "/solver/?cards=pysol:32001", "#practise button"),
        ("numbered/start.html", "/freecell/numbers/", "main button[name=number].primary"),
        ("pegs/puzzle.html", "/pegs/puzzles/latin-cross/", "main form .primary"),
        ("pegs/catalogue.html", "/pegs/", ".puzzle[value=latin-cross]"),
        ("pegs/catalogue.html", "/pegs/", "#diagonal", ".puzzle[value=triangle]"),
        ("pegs/catalogue.html", "/pegs/", f'{picker} [data-hole="13"]', f"{picker} [data-play]"),
        ("pegs/catalogue.html", "/pegs/", f'{picker} [data-hole="75"]', f"{picker} [data-play]"),
        ("training/start.html", trained, new_game),
        ("training/start.html", "/training/trap/", "main form button"),
        ("lessons/lesson.html", "/pegs/lesson/?step=11", *last_jump, "#lesson-end button"),
        ("pegs/solver.html", "/pegs/solver/?start=44+45+65+66", "#play-this"),
        ("pegs/table.html", solved, "[data-opens=more]", "#more form button"),
        ("pegs/result.html", solved, "#result [name=puzzle].primary"),
        ("pegs/result.html", solved, "#result button[name=diagonal]"),
    ]


def test_a_walk_over_every_start_button_ends_no_game_unasked(browse, server):
    player, random, answers = account(), Random(10), []
    buttons, page = starters(player), browse(player)
    templates = {
        file.relative_to(paths.TEMPLATES).as_posix()
        for file in paths.TEMPLATES.rglob("*.html")
        if "action=\"{% url 'start' %}\"" in file.read_text()
    }
    # The first is the question itself, and the second starts a game only on the device.
    elsewhere = {"table/confirm_start.html", "offline/result.html"}
    assert templates - elsewhere == {template for template, *_ in buttons}
    server.wait_for_solvers()
    klondike_game(player, easy_deal(3)[0])

    for _, url, *clicks in random.sample(buttons * 2, 2 * len(buttons)):
        page.goto(url)
        page.evaluate("document.body.classList.add('old')")
        at_stake = list(Game.objects.filter(finished_at=None, started_at__isnull=False))
        for selector in clicks:
            page.locator(selector).click()
        page.locator("body:not(.old), #confirm[open]").first.wait_for()
        agreed = []
        if page.locator("#confirm[open]").count():
            answers.append(random.random() < 0.6)
            if not answers[-1]:
                page.locator("#confirm-no").click()
            else:
                agreed = [a.get_attribute("href") for a in page.locator("#confirm a").all()]
                with page.expect_navigation():
                    agree(page)
        ended = Game.objects.filter(pk__in=[game.pk for game in at_stake]).exclude(finished_at=None)
        assert [game.get_absolute_url() for game in ended] == agreed, (url, clicks)
        for game in Game.objects.filter(finished_at=None, started_at=None):
            play(game, game.rules.legal(game.rules.load(game.snapshot))[-1])
    assert answers.count(True) >= 3 <= answers.count(False)
