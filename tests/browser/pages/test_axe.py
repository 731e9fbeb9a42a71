import pytest
from playwright.sync_api import expect

from benchmarks.chromium import DESKTOP, PHONE
from games import policy
from games.challenges import services as challenges
from games.play.services.start import start_game
from klondike_site import paths
from tests.browser.driving import sit
from tests.clubbing import club_of
from tests.eventing import hosted
from tests.factories import (
    LATIN_CROSS,
    account,
    klondike_game,
    peg_game,
    play,
    training_game,
    won_game,
)
from tests.positions import KEY, TRAP, easy_deal
from tests.racing import give_up, paired, room, running, search, stock_easy_deals, win

AXE = paths.ROOT / "node_modules" / "axe-core" / "axe.min.js"
RUN = """async theme => {
  const fades = document.getAnimations().filter(motion => motion instanceof CSSTransition);
  for (const fade of fades) fade.finish();
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  // No other rule depends on the theme.
  const runOnly = theme === "dark" ? ["color-contrast", "link-in-text-block"] : tags;
  const {violations} = await axe.run({runOnly, resultTypes: ["violations"]});
  return violations.flatMap(({id, nodes}) =>
    nodes.map(n => `${id}: ${n.target} ${n.failureSummary}`));
}"""
PUBLIC = ["/accounts/login/", "/accounts/signup/", "/accounts/password/reset/", "/players/me/"]
PUBLIC += ["/accounts/inactive/", "/daily/", "/leaderboard/?draw=3", "/nowhere/", "/offline/"]
SIGNED_IN = ["/rules/", "/about/", "/games/", "/pegs/", "/pegs/rules/", "/daily/", "/leaderboard/"]
SIGNED_IN += ["/leaderboard/?kind=pegs", "/players/ann/", "/accounts/settings/", "/accounts/email/"]
SIGNED_IN += ["/races/", "/races/ratings/", "/challenges/", "/events/", "/learn/"]
SIGNED_IN += ["/freecell/617/", "/freecell/numbers/", "/clubs/", "/today/", "/spider/rules/"]
SIGNED_IN += ["/offline/"]
SIGNED_IN += ["/accounts/delete/", "/accounts/password/change/", "/accounts/logout/"]


@pytest.fixture
def together(server):
    """A player, and their races' and challenges' pages, each with the sign that it is ready."""
    stock_easy_deals()
    player, rival = account("ann"), account()
    over = paired(player, rival)
    win(over, player)
    give_up(over, rival, moves=1)
    challenge = challenges.from_game(player=rival, game=won_game(rival), hours=1, address="")
    attempt = start_game(player_id=player.pk, deal=challenge.deal, origin="challenge")
    play(attempt, "draw", "resign")
    pages = [
        (over, "#chart > svg [data-lane]"),
        (challenge, ".versus"),
        (running(player, bots=["easy"]), ".board.playable"),
        (running(rival, bots=["easy"]), "[data-card]"),
        (room(player, bots=["easy"]), "#seats button"),
        (search(player), "#waited"),
        (club_of(player, account()), ".members"),
        (hosted(player, rival), "main form"),
    ]
    return player, [(each.get_absolute_url(), ready) for each, ready in pages]


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_no_page_breaks_wcag_aa(server, together, browse, device):
    (player, shared), found = together, {}
    won = won_game(player)
    won_game(player, origin="daily", day=policy.today())
    solved, lost = play(peg_game(player), *LATIN_CROSS), play(peg_game(player), "44/42", "resign")
    cards = play(klondike_game(player, easy_deal(3)[0]), *easy_deal(3)[1][:25])
    pegs = play(peg_game(player, "maltese-cross"), "64/44")
    trained = play(training_game(player), *KEY)
    trapped = play(training_game(player), TRAP)
    server.wait_for_solvers()

    def audit(page, name):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        # The theme is CSS alone, so one visit serves for both.
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            if violations := page.evaluate(RUN, theme):
                found[name, theme] = violations
            width = page.evaluate("document.documentElement.scrollWidth")
            assert width == device["viewport"]["width"], (name, theme)
        assert page.title().endswith(" · Patience"), name

    for visitor, urls in ((None, PUBLIC), (player, SIGNED_IN)):
        page = browse(visitor, device)
        for url in urls:
            page.goto(url)
            audit(page, url)
    for url, ready in (
        (won.get_absolute_url(), "#result"),
        (solved.get_absolute_url(), "#result"),
        (trained.get_absolute_url(), "#result"),
        (trapped.get_absolute_url(), "#state"),
        ("/training/", "table"),
        ("/freecell/", ".board.playable"),
        ("/spider/", ".board.playable"),
        (f"{won.get_absolute_url()}replay/?move=20", "#move-list [aria-current]"),
        (f"{lost.get_absolute_url()}review/", "#review-retry"),
        ("/pegs/solver/?puzzle=triangle", "#solution"),
        ("/pegs/solver/?vacate=44", "#colours"),
        ("/pegs/lesson/?step=5", "#board .gold >> nth=0"),
        (f"{solved.get_absolute_url()}par/", "#move-list [aria-current]"),
    ):
        page.goto(url)
        expect(page.locator(ready)).to_be_visible()
        audit(page, url)
    for url, ready in shared:
        page.goto(url)
        expect(page.locator(ready).first).to_be_visible()
        audit(page, url)
    page.goto("/solver/?cards=pysol:32001")
    expect(page.locator("#verdict")).to_have_text("It can be won")
    audit(page, "solver")
    page.get_by_label("Pick the cards").check()
    page.locator("#take-back").click()
    audit(page, "card picker")
    page.goto(f"{won.get_absolute_url()}replay/")
    page.locator("#more-actions summary").click()
    page.get_by_role("button", name="Copy the deal").click()
    audit(page, "copying a deal")
    for game in (pegs, cards):
        audit(sit(page, game), game.kind)
    page.locator("[popovertarget]:visible").first.click()
    expect(page.locator("#games-menu .resume:visible")).to_have_count(2)
    audit(page, "menu")
    page.keyboard.press("Escape")
    page.evaluate("document.querySelector('#preferences details').open = true")
    for dialog in ("new-game", "more", "keys", "preferences", "confirm"):
        page.evaluate("id => document.getElementById(id).showModal()", dialog)
        audit(page, dialog)
        page.keyboard.press("Escape")
    assert found == {}
