import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.chromium import DESKTOP, launch
from tests.factories import client_for

PATIENCE_MS = 30_000


@pytest.fixture
def browse(server):
    """Opens a new browser profile, as a player or as nobody, and returns its page.

    Playwright lives only as long as the test: its event loop would break async tests after it.
    """
    expect.set_options(timeout=PATIENCE_MS)
    faults = []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with sync_playwright() as playwright:
        browser = launch(playwright)

        def open_page(player=None, device=DESKTOP, **options):
            options = {"reduced_motion": "reduce", **device, **options}
            context = browser.new_context(base_url=server.url, **options)
            context.set_default_timeout(PATIENCE_MS)
            context.on("weberror", lambda error: faults.append(error.error.stack))
            context.on("console", note)
            if player:
                session = client_for(player).cookies["sessionid"].value
                context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
            return context.new_page()

        yield open_page
        browser.close()
    assert faults == []
