"""A journey with no signal, from the switch to the games' reviews."""

import re
import time

import pytest
from playwright.sync_api import expect

from benchmarks.offline import turn_on
from engine.klondike import RULES
from engine.play.memory import MemoryGame
from engine.selfplay import follow_hints
from games.models import Game
from tests.browser.driving import agree, by_mouse, hole, resign, settle, sit, stock, tool, until
from tests.factories import LATIN_CROSS, account, client_for, guest, klondike_game

STORE = """async (name, ...given) => {
  const site = document.querySelector("script[src$='pages/site.js']").src;
  return (await import(new URL("../offline/store.js", site)))[name](...given);
}"""
LEFT = """async () => [
  await caches.keys(), await indexedDB.databases(), Object.keys(localStorage),
  (await navigator.serviceWorker.getRegistrations()).map(({scope}) => new URL(scope).pathname),
]"""
WAITS = "async () => !!(await navigator.serviceWorker.getRegistration()).waiting"


def in_store(page, *call):
    return page.evaluate(f"call => ({STORE})(...call)", call)


def sign_in_as(page, player, url):
    session = client_for(player).cookies["sessionid"].value
    cookie = {"name": "sessionid", "value": session, "url": url, "expires": time.time() + 3600}
    page.context.add_cookies([cookie])


def draw(page, version):
    stock(page).click()
    settle(page, version)


def saved(page):
    return page.locator("#saved li")


@pytest.fixture
def upgrade(server):
    """Starts another release, whose pages can be told by the site's name."""

    def start():
        server.environment["KLONDIKE_SITE_NAME"] = "Later"
        server.start()

    yield start
    server.stop()
    server.environment.pop("KLONDIKE_SITE_NAME", None)


def test_games_played_on_the_train_are_each_stored_once(server, spares, reopen, upgrade):
    ada, page = account("ada"), reopen()
    ordinary = klondike_game(ada)
    sign_in_as(page, ada, server.url)
    turn_on(page)
    until(page, lambda: page.evaluate("localStorage['offline:stocked']"))

    # An ordinary game loses its signal.
    sit(page, ordinary)
    server.stop()
    stock(page).click()
    page.get_by_role("link", name="Play offline meanwhile").click()
    expect(page.locator("#reach")).to_contain_text("Moves waiting to be sent: 1")

    page = reopen()
    page.goto("/leaderboard/")
    expect(page.locator("#reach")).to_contain_text("can’t be reached")
    page.get_by_role("link", name="Klondike", exact=True).click()
    sit(page).keyboard.press("n")
    page.get_by_role("switch", name="Winnable deals only").check()
    with page.expect_navigation():
        page.get_by_role("button", name="Deal", exact=True).click()
    sit(page)
    game = MemoryGame(RULES, spares)
    for move, _ in follow_hints(RULES, game.state, RULES.quick_hint):
        if game.version == 20:
            page = reopen()
            page.goto("/")
            page.get_by_role("link", name="Continue it").click()
            sit(page)
        if not game.is_finished:
            by_mouse(page, game.state, move)
            game.play(move)
            settle(page, game.version)
    expect(page.locator("#result")).to_contain_text(re.compile("You won!.*Kept on this", re.S))

    page.goto("/offline/pegs/")
    page.locator("button[value=latin-cross]").click()
    sit(page).keyboard.press("h")
    expect(page.locator("#notice")).to_contain_text("needs the solver")
    for version, jump in enumerate(LATIN_CROSS, 1):
        for name in jump.split("/"):
            hole(page, name).click()
        settle(page, version)
    expect(page.locator("#result")).to_contain_text("Solved!")

    for kind in ("freecell", "spider"):
        sit(page, f"/offline/{kind}/")
        tool(page, "hint").click()
        expect(page.locator(".hinted").first).to_be_visible()
        expect(page.locator("#assisted")).to_be_visible()
        page.locator(".column [data-card][tabindex='0'], .stock .slot").first.press("Enter")
        expect(tool(page, "undo")).to_have_attribute("aria-disabled", "false")
        tool(page, "undo").click()
        expect(tool(page, "redo")).to_have_attribute("aria-disabled", "false")
        resign(page)
        expect(page.locator("#result")).to_contain_text("Game over")

    page.goto("/offline/spider/rules/")
    page.get_by_role("link", name="Solve a deal of your own").click()
    expect(page.get_by_role("alert")).to_contain_text("That needs the site")
    sit(page, "/offline/klondike/lesson/")
    expect(page.locator(".hinted").first).to_be_visible()

    # The site is back, but the first reply to an upload never arrives.
    def lose_reply(route):
        assert route.fetch().ok
        route.abort()

    page.context.route("**/games/import/", lose_reply, times=1)
    server.start()
    page.goto("/offline/")
    expect(saved(page).filter(has_text="Sent.")).to_have_count(4)
    stored = ada.games.exclude(pk=ordinary.pk).order_by("pk")
    assert [(each.mode, each.status, each.assisted) for each in stored] == [
        ("draw1", "won", False),
        ("latin-cross", "won", False),
        ("freecell4", "lost", True),
        ("spider1", "lost", True),
    ]
    assert all(each.is_practice for each in stored)
    assert (stored[0].score, stored[0].moves) == (game.score, game.moves)
    assert Game.objects.get(pk=ordinary.pk).version == 1
    links = [link.get_attribute("href") for link in page.get_by_role("link", name="Review").all()]
    assert sorted(links) == sorted(f"{each.get_absolute_url()}review/" for each in stored)
    assert all(page.request.get(link).ok for link in links)
    saved(page).filter(has_text="Latin").get_by_role("link", name="Review").click()
    expect(page).to_have_url(re.compile("/games/.*/review/"))

    # A release comes while one game is open and another waits to be sent.
    server.stop()
    draw(sit(page, "/offline/spider2/"), 1)
    resign(page)
    expect(page.locator("#sending")).to_contain_text("Kept on this device")
    draw(sit(page, "/offline/draw3/"), 1)
    upgrade()
    other = page.context.new_page()
    other.goto("/offline/")
    until(other, lambda: other.evaluate(WAITS))
    sit(other, "/offline/draw3/")
    draw(page, 2)
    settle(other, 2)
    expect(other.locator(".brand")).to_have_text("Patience")
    other.close()
    page.get_by_role("link", name="Offline games").click()
    expect(page.locator(".brand")).to_have_text("Later")
    page.get_by_role("link", name="Continue it").click()
    draw(sit(page), 3)
    resign(page)
    expect(page.locator("#result").get_by_role("link", name="Review")).to_be_visible()
    assert [(each.mode, each.version) for each in stored.all()[4:]] == [
        ("spider2", 2),
        ("draw3", 4),
    ]
    assert sum(name.startswith("offline-app") for name in page.evaluate(LEFT)[0]) == 1


def test_a_shared_device_keeps_its_players_apart_and_is_left_clean(server, spares, browse):
    ada, bob = account("ada"), account("bob")
    page = browse(ada, service_workers="allow")
    storage = page.context.new_cdp_session(page)
    storage.send("Storage.overrideQuotaForOrigin", {"origin": server.url, "quotaSize": 3_000_000})
    page.goto("/offline/")
    page.get_by_role("switch").click()
    expect(page.get_by_role("alert")).to_contain_text("The download failed")
    assert page.evaluate(LEFT) == [[], [], [], ["/"]]
    storage.send("Storage.overrideQuotaForOrigin", {"origin": server.url})
    turn_on(page)
    until(page, lambda: page.evaluate("localStorage['offline:stocked']"))

    # With no signal, she changes her preferences, ends two games and leaves a third.
    page.context.set_offline(True)
    page.get_by_role("button", name="Preferences").click()
    page.locator("[name=felt][value=wine]").check()
    page.locator("[name=language][value=fr]").check()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.locator("html")).to_have_attribute("data-felt", "wine")
    page.get_by_role("button", name="Préférences").click()
    page.locator("[name=language][value=auto]").check()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    draw(sit(page, "/offline/draw1/"), 1)
    for version in (1, 1):
        page.keyboard.press("n")
        page.get_by_role("button", name="Deal", exact=True).click()
        with page.expect_navigation():
            agree(page)
        draw(sit(page), version)
    *_, spoilt = in_store(page, "savedGames")
    steps = [spoilt["steps"][0] | {"action": "redo"}, *spoilt["steps"]]
    in_store(page, "changeGame", spoilt["id"], {"steps": steps})
    table = page.url

    sign_in_as(page, bob, server.url)
    page.goto("/offline/")
    page.context.set_offline(False)
    expect(saved(page).filter(has_text="Another player’s game")).to_have_count(3)
    expect(saved(page).get_by_role("link")).to_have_count(0)
    assert sit(page, table).url != table
    assert not Game.objects.exists()

    sign_in_as(page, ada, server.url)
    page.goto("/offline/")
    expect(saved(page).filter(has_text="Sent.")).to_have_count(1)
    expect(page.locator("#saved .refused")).to_contain_text("There is nothing to redo")
    assert [game.player for game in Game.objects.all()] == [ada]

    page.get_by_role("switch").click()
    expect(page.locator("#confirm-text")).to_contain_text("will be lost: 2")
    with page.expect_navigation():
        agree(page)
    expect(page.get_by_role("switch")).not_to_be_checked()
    assert page.evaluate(LEFT) == [[], [], [], ["/"]]


def test_every_visitor_has_a_page_for_when_the_site_is_away(server, browse):
    page = browse(player := guest(), service_workers="allow")
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    sit(page, game := klondike_game(player)).evaluate("navigator.serviceWorker.ready")
    page.reload()
    assert sit(page).evaluate("!!navigator.serviceWorker.controller")
    assert page.goto("/nothing/").status == 404
    assert not [url for url in asked if re.search("pyodide|/offline/", url)]

    # What a proxy answers for a site that is down.
    page.context.route("**/today/", lambda route: route.fulfill(status=502), times=1)
    page.goto("/today/")
    expect(page.get_by_role("heading")).to_have_text("The site can’t be reached")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".site-header")).to_be_visible()

    sit(page, game).context.set_offline(True)
    stock(page).click()
    expect(page.locator("#offline")).to_have_text("Connection lost. 1 move is waiting to be sent.")
    page.reload()
    expect(page.locator("#waiting")).to_have_text("Moves waiting to be sent: 1")
    page.context.set_offline(False)
    settle(page, 1)

    # On plain HTTP.
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', {value: false})")
    page.goto("/offline/")
    expect(page.get_by_text("only on a site that uses HTTPS")).to_be_visible()
    expect(page.get_by_role("switch")).to_be_hidden()
