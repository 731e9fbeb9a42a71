"""Redraws the committed pictures from the running site: icons, link preview and screenshots."""

import json

from playwright.sync_api import Browser, Page

from benchmarks.chromium import DESKTOP, PHONE, new_site
from klondike_site import paths

ICONS = paths.STATIC / "icons"
SCREENSHOTS = paths.ROOT / "docs" / "screenshots"
HINTS_FOLLOWED = 32


def draw_icons(browser: Browser) -> None:
    """Square, as the home screen cuts its own corners."""
    icon = (ICONS / "icon.svg").read_text().replace('rx="22"', "")
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f'<body style="margin:0">{icon}')
        page.screenshot(path=ICONS / f"icon-{size}.png", clip=page.locator("svg").bounding_box())


def open_game(page: Page, url: str, hints: int, **fields: str) -> None:
    page.goto(f"{url}/about/")
    token = page.locator("[name=csrfmiddlewaretoken]").input_value()
    headers = {"X-CSRFToken": token}
    game = page.request.post(f"{url}/games/", form=dict(fields), headers=headers).url
    for version in range(hints):
        action = "hint"
        for _ in range(2):
            message = json.dumps({"id": "a", "version": version, "action": action})
            reply = page.request.post(f"{game}actions/", data=message, headers=headers).json()
            action = reply.get("move") or "look"
    page.goto(game, wait_until="networkidle")


def main() -> None:
    SCREENSHOTS.mkdir(exist_ok=True)
    with new_site() as (site, browser):
        draw_icons(browser)
        page = browser.new_page(**DESKTOP)
        open_game(page, site.url, HINTS_FOLLOWED, kind="klondike", draw="1", deal="winnable")
        page.screenshot(path=SCREENSHOTS / "klondike.jpg", quality=88)
        # Under 900 px, so that the preview holds none of the third-party art.
        page.set_viewport_size({"width": 880, "height": 462})
        page.screenshot(path=ICONS / "preview.jpg", quality=85)
        page = browser.new_page(**PHONE)
        open_game(page, site.url, 6, kind="pegs", puzzle="maltese-cross")
        page.screenshot(path=SCREENSHOTS / "pegs.jpg", quality=88)


if __name__ == "__main__":
    main()
