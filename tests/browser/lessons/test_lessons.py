"""Every lesson of every game, played from the first to the last, and on into a real game."""

import pytest
from playwright.sync_api import expect

from benchmarks.chromium import DESKTOP, PHONE
from games.kinds import KINDS
from tests.browser.driving import game_on, in_sight, press_until, sit, tap

# It marks the two ends of the move, as the light goes out when one is picked up.
MARK_THE_HINT = """() => {
  for (const old of document.querySelectorAll("[data-end]")) delete old.dataset.end;
  if (!document.querySelector(".hinted")) document.querySelector("#lesson-hint").click();
  document.querySelector(".hinted").dataset.end = "from";
  document.querySelector(".hint-target")?.setAttribute("data-end", "to");
}"""
FROM, TO = '[data-end="from"]', '[data-end="to"]'


def by_touch(page, selector):
    tap(page, page.locator(selector))


def by_keyboard(page, selector):
    # Tab reaches only what can be played, so a column that takes a held card needs the arrows.
    if selector == TO and page.locator(f".pile {TO}").count():
        press_until(page, "ArrowRight", selector)
    else:
        press_until(page, "Tab", selector)
    page.keyboard.press("Enter")


@pytest.mark.parametrize(("press", "device"), [(by_touch, PHONE), (by_keyboard, DESKTOP)])
@pytest.mark.parametrize("kind", KINDS.values(), ids=lambda kind: kind.id)
def test_each_lesson_is_finished_and_leads_on(browse, kind, press, device):
    page = browse(device=device)
    page.goto(kind.lesson_links[0][1])
    status = page.locator("#lesson-status")
    for lesson, url in kind.lesson_links:
        page.wait_for_url(f"**{url}?step=1")
        for step in lesson.steps:
            for _ in step.line:
                page.evaluate(MARK_THE_HINT)
                press(page, FROM)
                if page.locator(".held").count():
                    press(page, TO)
            if step is not lesson.steps[-1]:
                expect(status).to_have_text("Well done!")
                press(page, "#lesson-next")
        expect(status).to_have_text(str(lesson.finished))
        assert in_sight(page, page.locator("#lesson-end .primary"))
        press(page, "#lesson-end button" if lesson is kind.lessons[-1] else "#lesson-end a")
    page.wait_for_url("**/games/*/")
    assert game_on(sit(page)).kind == kind.id
    page.goto("/learn/")
    expect(page.locator(f"#{kind.id} .finished")).to_have_count(len(kind.lessons))
    expect(page.locator(".finished")).to_have_count(len(kind.lessons))
