"""Firefox and WebKit, as the system packages them. Playwright drives only builds of its own."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from benchmarks.chromium import DESKTOP
from tests.hosting.support import missing, require

# Selenium's own helper would fetch drivers and send statistics. It is given paths instead.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr", "firefox")
    options.add_argument("--headless")
    # Spare processes only cost time.
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(require("geckodriver")))


@contextmanager
def webkit():
    program = require("WebKitWebDriver")
    found = [*Path("/usr").glob("lib*/webkit2gtk-4.1/MiniBrowser")]
    found += Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    if not found:
        missing("WebKit's MiniBrowser is not installed")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(found[0])
    options.add_argument("--automation")
    with virtual_screen() as display:
        # With no GPU, compositing only costs time.
        screen = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program, env=os.environ | screen)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def virtual_screen():
    """WebKitGTK has no headless mode. Yields the display's name."""
    size = "{width}x{height}x24".format(**DESKTOP["viewport"])
    command = [require("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", size]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()
