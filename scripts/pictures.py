"""Redraws the committed pictures from the running site: icons and screenshots."""

import json
from random import Random

from playwright.sync_api import APIResponse, Browser, Page

from benchmarks.chromium import DESKTOP, PHONE, new_site
from benchmarks.klondike_levels import greedy_moves
from engine.contract import Json
from engine.klondike import RULES, shuffle
from klondike_site import paths

ICONS = paths.STATIC / "icons"
SCREENSHOTS = paths.ROOT / "docs" / "screenshots"
HINTS_FOLLOWED = 32
RACE_MOVES = 30
BLUNDERED_SEED = 38


def draw_icons(browser: Browser) -> None:
    """Square, as the home screen cuts its own corners."""
    icon = (ICONS / "icon.svg").read_text().replace('rx="22"', "")
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f'<body style="margin:0">{icon}')
        page.screenshot(path=ICONS / f"icon-{size}.png", clip=page.locator("svg").bounding_box())


def post(page: Page, url: str, **fields: str) -> APIResponse:
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    return page.request.post(url, form=dict(fields), headers={"X-CSRFToken": token})


def act(page: Page, game: str, version: int, action: str) -> Json:
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    message = json.dumps({"id": "a", "version": version, "action": action})
    response = page.request.post(f"{game}actions/", data=message, headers={"X-CSRFToken": token})
    reply: Json = response.json()
    return reply


def open_game(page: Page, url: str, hints: int, **fields: str) -> None:
    page.goto(f"{url}/about/")
    game = post(page, f"{url}/games/", **fields).url
    for version in range(hints):
        act(page, game, version, act(page, game, version, "hint")["move"] or "look")
    page.goto(game, wait_until="networkidle")


def open_review(page: Page, url: str) -> None:
    setup = shuffle(Random(BLUNDERED_SEED), 3)
    game = post(page, f"{url}/games/", kind="klondike", cards=json.dumps(setup)).url
    for version, action in enumerate([*greedy_moves(RULES.start(setup)), "resign"]):
        act(page, game, version, action)
    page.goto(f"{game}review/")
    page.locator(".arrows .chance").first.wait_for()
    page.locator("#review-progress").wait_for(state="hidden")
    page.wait_for_load_state("networkidle")


def open_race(page: Page, url: str) -> None:
    race = post(page, f"{url}/races/", draw="1", bots="2", strength="hard").url
    post(page, f"{race}start/")
    page.goto(race)
    page.locator(".board.playable:not(.dealing)").wait_for()
    game = f"{url}/games/{page.request.get(f'{race}state.json').json()['game']}/"
    board = act(page, game, 0, "look")
    for _ in range(RACE_MOVES):
        board = act(page, game, board["version"], next(iter(board["click"].values()), "draw"))
        page.wait_for_timeout(1500)


def main() -> None:
    SCREENSHOTS.mkdir(exist_ok=True)
    with new_site() as (site, browser):
        draw_icons(browser)
        page = browser.new_page(**DESKTOP)
        open_game(page, site.url, HINTS_FOLLOWED, kind="klondike", draw="1", deal="winnable")
        page.screenshot(path=SCREENSHOTS / "klondike.jpg", quality=88)
        for name, show in (("review", open_review), ("race", open_race)):
            show(page, site.url)
            page.screenshot(path=SCREENSHOTS / f"{name}.jpg", quality=80)
        open_game(page, site.url, 18, kind="freecell", number="617")
        page.screenshot(path=SCREENSHOTS / "freecell.jpg", quality=80)
        open_game(page, site.url, 70, kind="spider", suits="2", deal="random")
        page.screenshot(path=SCREENSHOTS / "spider.jpg", quality=80)
        page = browser.new_page(**PHONE)
        open_game(page, site.url, 6, kind="pegs", puzzle="maltese-cross")
        page.screenshot(path=SCREENSHOTS / "pegs.jpg", quality=88)


if __name__ == "__main__":
    main()
