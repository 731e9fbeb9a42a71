"""What the browser's worker calls. It runs under Pyodide, from the top of the engine's archive."""

import gettext
import json
import pickle
from collections.abc import Callable
from pathlib import Path
from random import SystemRandom

from engine.play.device import Device

HERE = Path(__file__).parent


def start(language: str) -> Callable[[str], str]:
    """Returns the function that takes each request, and gives its answer, as JSON."""
    settings = pickle.loads((HERE / "settings.pickle").read_bytes())
    catalogue = gettext.translation("django", HERE / "locale", [language], fallback=True)
    device = Device(settings["most_steps"], catalogue.gettext)

    def call(text: str) -> str:
        request = json.loads(text)
        if "shuffle" in request:
            return json.dumps(settings["shuffles"][request["shuffle"]](SystemRandom()))
        return json.dumps(device.answer(**request))

    return call
