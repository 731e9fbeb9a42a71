import asyncio
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.chromium import DESKTOP, launch
from tests.factories import client_for

PATIENCE_MS = 30_000


@contextmanager
def running(loop):
    """Playwright's event loop counts as running between its calls, which breaks async tests."""
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def _chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with running(None):
        playwright = sync_playwright().start()
        browser, loop = launch(playwright, prefer_shell=True), asyncio.get_running_loop()
    yield browser, loop
    with running(loop):
        browser.close()
        playwright.stop()


@pytest.fixture
def browse(server, _chromium):
    """Opens a new browser profile, as a player or as nobody, and returns its page."""
    (browser, loop), faults = _chromium, []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(player=None, device=DESKTOP, **options):
        options = {"reduced_motion": "reduce", "service_workers": "block", **device, **options}
        context = browser.new_context(base_url=server.url, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", note)
        if player:
            session = client_for(player).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        return context.new_page()

    with running(loop):
        yield open_page
        for context in browser.contexts:
            context.close()
    assert faults == []
