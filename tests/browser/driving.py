"""Playing at a table in the browser, as a person would."""

import math
import time

from playwright.sync_api import expect

from engine import freecell
from engine.klondike import RULES
from games.models import Game
from tests.factories import guest, klondike_game, put_in_position

KEY_PRESSES_AT_MOST = 60
LOOKS_AT_MOST = 600

_last_tap = [0, 0]


def sit(page, game=None):
    """Opens a table and waits until it takes input."""
    if game:
        page.goto(game if isinstance(game, str) else game.get_absolute_url())
    expect(page.locator(".board.playable:not(.dealing)")).to_be_visible()
    return page


def game_on(page):
    return Game.objects.get(uuid=page.locator("#main").get_attribute("data-game").split("/")[2])


def settle(page, version):
    """Waits until the server has answered everything, up to this version at least."""
    page.locator(
        f'#main[data-version="{version}"]:not([data-waiting]), #result:visible'
    ).first.wait_for()


def until(page, is_so):
    """Waits for something that the page doesn't show, while it runs on."""
    for _ in range(LOOKS_AT_MOST):
        if is_so():
            return
        page.wait_for_timeout(50)
    raise AssertionError("It never came about")


def actions_of(game):
    return list(game.steps.order_by("version").values_list("action", flat=True))[1:]


def card(page, code):
    return page.locator(f'[data-card="{code}"]')


def hole(page, name):
    return page.locator(f'#board [data-hole="{name}"]')


def stock(page):
    return page.locator(".stock .slot")


def tool(page, command):
    return page.locator(f'.tool[data-command="{command}"]')


def pile_name(move, state=None):
    if move[3] == "C":
        return "abcd"[state.cells.index(None)]
    return move[1] if move[3] == "F" else move[3]


def top_of(page, pile):
    return page.locator(f'[data-pile="{pile}"] > :last-child')


def cards_in(page, pile):
    found = page.locator(f'[data-pile="{pile}"] [data-card]')
    return found.evaluate_all("cards => cards.map(card => card.dataset.card)")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, source, target, release=True):
    page.mouse.move(*centre(source))
    page.mouse.down()
    page.mouse.move(*centre(target), steps=3)
    if release:
        page.mouse.up()


def is_a_click(state, move):
    rules = freecell.RULES if isinstance(state, freecell.State) else RULES
    return rules.click(state, rules.legal(state)).get(move[:2]) == move


def by_mouse(page, state, move):
    if move == "draw":
        page.mouse.click(*centre(stock(page)))
    elif is_a_click(state, move):
        page.mouse.click(*centre(card(page, move[:2])))
    else:
        drag(page, card(page, move[:2]), top_of(page, pile_name(move, state)))


def tap(page, locator, is_drumming=False):
    point = centre(locator)
    # A person takes a moment over another card in the same place; less is a double tap.
    if math.dist(point, _last_tap) < 30 and not is_drumming:
        page.wait_for_timeout(350)
    page.touchscreen.tap(*point)
    _last_tap[:] = point


def by_taps(page, state, move):
    """With the preference that picks a card, then places it."""
    targets = (
        [stock(page)]
        if move == "draw"
        else [card(page, move[:2]), top_of(page, pile_name(move, state))]
    )
    for target in targets:
        tap(page, target, is_drumming=move == "draw" and state.stock and state.waste)


def press_until(page, key, selector):
    for _ in range(KEY_PRESSES_AT_MOST):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} never reached {selector}")


def by_keys(page, state, move):
    if move == "draw":
        page.keyboard.press("d")
        return
    code = f'[data-card="{move[:2]}"]'
    # Arriving from the side lands on a pile's top card.
    page.keyboard.press("ArrowLeft")
    press_until(page, "ArrowRight", f".pile:has({code}) *")
    press_until(page, "ArrowUp", code)
    if is_a_click(state, move):
        page.keyboard.press("Enter")
        return
    page.keyboard.press("p")
    press_until(page, "ArrowRight", f'[data-pile="{pile_name(move, state)}"] *')
    page.keyboard.press("Space")


def play_out(page, moves, how=by_mouse):
    game = game_on(page)
    state = RULES.load(game.snapshot)
    for version, move in enumerate(moves, game.version + 1):
        how(page, state, move)
        settle(page, version)
        state = RULES.apply(state, move)


def with_a_card_brought_back(setup, moves):
    """The same win, with a card taken off a foundation and sent up again on the way."""
    state = RULES.start(setup)
    for turn, move in enumerate(moves):
        for legal in RULES.legal(state):
            if legal != "draw" and legal[:2] not in RULES.click(state, RULES.legal(state)):
                return [*moves[:turn], legal, f"{legal[:2]}-F", *moves[turn:]]
        state = RULES.apply(state, move)
    raise AssertionError("No card can come back in this game")


def announcements(page):
    return page.locator("#announcements p").all_text_contents()


def agree(page):
    page.locator("#confirm-yes").click()


def at_table(browse, state=None, setup=None, player=None, **options):
    game = klondike_game(player := player or guest(), setup)
    return sit(browse(player, **options), put_in_position(game, state) if state else game)


def double_tap(page, locator):
    """By finger where there is one, else by mouse. The second half doesn't wait for the page."""
    locator.scroll_into_view_if_needed()
    x, y = centre(locator)
    if not page.evaluate("navigator.maxTouchPoints"):
        for count in (1, 2):
            page.mouse.move(x, y)
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
        return
    # With their own times, as a busy machine would otherwise stretch the gap.
    screen, now = page.context.new_cdp_session(page), time.time()
    for delay in (0, 0.13):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": now + delay}
            screen.send("Input.dispatchTouchEvent", event)
        page.wait_for_timeout(130)


def in_sight(page, locator):
    """Whether all of it is on the screen, with nothing over its middle."""
    return locator.evaluate(
        """element => {
          const {left, top, right, bottom} = element.getBoundingClientRect();
          const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
          return left >= -1 && top >= -1 && right <= innerWidth + 1 && bottom <= innerHeight + 1
            && element.contains(over);
        }"""
    )


def type_jump(page, text):
    page.locator("#typed-move input").fill(text)
    page.keyboard.press("Enter")


def resign(page):
    page.get_by_role("button", name="More").click()
    page.locator("#more").get_by_role("button", name="Resign").click()
    page.locator("#confirm").get_by_role("button", name="Resign").click()
