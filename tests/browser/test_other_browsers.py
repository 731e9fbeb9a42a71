"""The main gestures in Firefox and WebKit, each launched once."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.chromium import DESKTOP
from benchmarks.client import TIMEOUT
from games.models import Game
from tests.browser import webdriver
from tests.factories import LATIN_CROSS, client_for, guest, klondike_game, peg_game, put_in_position
from tests.positions import filled, position

# Selenium warns of what its own WebKit driver does.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

RUNS = filled(position("2D | 9H 8S 7D", "TC", "TS", "3H", "KD AH | 5C"))
NOTE_FAULTS = """window.faults = [];
addEventListener("error", event => faults.push(event.message));
addEventListener("unhandledrejection", event => faults.push(`${event.reason}`));
addEventListener("securitypolicyviolation", event => faults.push(event.violatedDirective));"""


class Tab:
    """Elements are named by CSS selectors, and waited for."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url
        self.player = guest()
        driver.get(f"{url}/healthz")
        driver.delete_all_cookies()
        session = client_for(self.player).cookies["sessionid"].value
        driver.add_cookie({"name": "sessionid", "value": session, "path": "/"})

    def sit(self, game):
        self.driver.get(self.url + game.get_absolute_url())
        self.driver.execute_script(NOTE_FAULTS)
        self.find(".board.playable:not(.dealing)")
        return game

    def until(self, is_done, what):
        return WebDriverWait(self.driver, TIMEOUT, 0.05).until(lambda _: is_done(), what)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def settle(self, version):
        self.find(f'#main[data-version="{version}"]:not([data-waiting])')
        still = "return document.getAnimations().every(motion => motion.playState !== 'running')"
        self.until(lambda: self.driver.execute_script(still), "the pieces to land")

    def actions(self):
        return ActionChains(self.driver, duration=0)

    def click(self, selector):
        self.actions().click(self.find(selector)).perform()

    def drag(self, source, target):
        held = self.actions().click_and_hold(self.find(source)).move_by_offset(12, 12)
        held.move_to_element(self.find(target)).release().perform()

    def cards_in(self, pile):
        found = self.all(f'[data-pile="{pile}"] [data-card]')
        return [card.get_dom_attribute("data-card") for card in found]


@pytest.fixture(scope="module", params=[webdriver.firefox, webdriver.webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(**DESKTOP["viewport"])
        yield driver


@pytest.fixture
def tab(driver, server):
    yield Tab(driver, server.url)
    faults = driver.execute_script("return window.faults")
    driver.get("about:blank")
    assert faults == []


def test_a_click_a_drag_and_undo(tab):
    tab.sit(put_in_position(klondike_game(tab.player), RUNS))
    tab.click('[data-card="9H"]')
    tab.settle(1)
    assert tab.cards_in(2) == ["TC", "9H", "8S", "7D"]
    tab.drag('[data-card="9H"]', '[data-card="TS"]')
    tab.settle(2)
    assert (tab.cards_in(2), tab.cards_in(3)) == (["TC"], ["TS", "9H", "8S", "7D"])
    tab.click('.tool[data-command="undo"]')
    tab.settle(3)
    assert (tab.cards_in(2), tab.cards_in(3)) == (["TC", "9H", "8S", "7D"], ["TS"])


def test_the_menu_is_underlined_and_dialogs_open_close_and_confirm(tab):
    game = tab.sit(klondike_game(tab.player))
    current = tab.find(".site-header [aria-current]")
    assert current.value_of_css_property("text-decoration-line") == "underline"
    tab.click(".stock .slot")
    tab.settle(1)
    tab.click('[data-opens="more"]')
    tab.find("#more:modal")
    tab.actions().send_keys(Keys.ESCAPE).perform()
    tab.find("#more:not([open])")
    tab.click('[data-opens="more"]')
    tab.click('#more:modal [data-command="resign"]')
    tab.click("#confirm:modal #confirm-yes")
    tab.find("#result:not([hidden])")
    assert Game.objects.get(pk=game.pk).status == "lost"


def test_a_move_waits_out_a_server_restart_and_the_socket_comes_back(tab, server):
    tab.sit(klondike_game(tab.player))
    server.kill()
    tab.driver.execute_script("""window.WebSocket = class extends WebSocket {
      constructor(url) { super(url); this.addEventListener("message", () => window.heard = true); }
    }""")
    try:
        tab.click(".stock .slot")
        tab.find("#offline:not([hidden])")
    finally:
        server.start()
    tab.settle(1)
    tab.find("#offline[hidden]")
    tab.until(lambda: tab.driver.execute_script("return window.heard"), "a new socket")
    assert Game.objects.get().version == 1


def test_pegs_jump_by_a_drag_and_by_clicks(tab):
    game = tab.sit(peg_game(tab.player))
    dragged, clicked = (
        [f'#board [data-hole="{hole}"]' for hole in jump.split("/")] for jump in LATIN_CROSS[:2]
    )
    tab.drag(*dragged)
    tab.settle(1)
    for hole in clicked:
        tab.click(hole)
    tab.settle(2)
    made = game.steps.filter(version__gt=0).order_by("version")
    assert [step.action for step in made] == LATIN_CROSS[:2]
    assert len(tab.all("#board [data-peg]")) == 4


@pytest.mark.parametrize("driver", [webdriver.firefox], indirect=True)
def test_a_game_is_played_offline_and_sent(tab, server):
    """Not in WebKit, whose automated window keeps no files."""
    tab.driver.get(f"{tab.url}/offline/")
    # As if it had just stocked winnable deals, which would keep the solvers busy.
    tab.driver.execute_script("localStorage['offline:stocked'] = Date.now()")
    tab.click("#switch .switch:not([hidden]) input")
    tab.find(".offline-games")
    server.kill()
    try:
        tab.driver.get(f"{tab.url}/today/")
        tab.click('.offline-games [href="/offline/pegs/"]')
        tab.click('[value="latin-cross"]')
        tab.find(".board.playable")
        tab.driver.execute_script(NOTE_FAULTS)
        for version, jump in enumerate(LATIN_CROSS, 1):
            tab.drag(*(f'#board [data-hole="{hole}"]' for hole in jump.split("/")))
            tab.settle(version)
        tab.find("#result:not([hidden]) #review[hidden]")
    finally:
        server.start()
    tab.find("#review:not([hidden])")
    game = tab.player.games.get()
    assert (game.mode, game.is_won, game.is_practice) == ("latin-cross", True, True)
