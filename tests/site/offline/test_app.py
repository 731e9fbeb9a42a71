"""What a device downloads."""

import gzip
import json
import re
from io import BytesIO
from zipfile import ZipFile

from django.contrib.staticfiles import finders

from games.kinds import KINDS
from games.offline import app
from tests.factories import account, client_for


def test_the_app_is_whole_and_holds_nothing_private(settings):
    settings.MEMBERS_ONLY = True
    app.bundle.cache_clear()
    client = client_for(account("zelda", preferences={"felt": "wine"}))
    worker = client.get("/offline/service-worker.js").text
    told = json.loads(re.match(r"const TOLD = (.*);", worker)[1])
    reply = client.get(told["bundle"], headers={"Accept-Encoding": "gzip"})
    text = gzip.decompress(reply.content).decode()
    assert not re.search(r"zelda|csrfmiddlewaretoken", text)
    bundle = json.loads(text)

    assert list(bundle["pages"]) == told["languages"]
    for language, numbered in bundle["pages"].items():
        lines = bundle["lines"]
        pages = {path: "\n".join(lines[n] for n in page) for path, page in numbered.items()}
        lessons = [f"/offline{url}" for kind in KINDS.values() for _, url in kind.lesson_links]
        assert {*lessons, *(f"/offline/{kind}/" for kind in KINDS)} <= set(pages)
        assert all(f'<html lang="{language}"' in page for page in pages.values())
        assert all(re.search('<html[^>]*data-felt="green"', page) for page in pages.values())
        linked = set(re.findall(r'(?:src|href|data-module)="(/[^"#?]*)', "".join(pages.values())))
        assert {url for url in linked if url.startswith("/offline/")} <= set(pages)
        assert {url for url in linked if "." in url} - {"/manifest.webmanifest"} <= set(
            bundle["files"]
        )
    ours = [url for url in bundle["files"] if url.startswith(settings.STATIC_URL)]
    assert all(finders.find(url.removeprefix(settings.STATIC_URL)) for url in ours)

    (archive,) = bundle["archive"]
    names = ZipFile(BytesIO(client.get(archive).content)).namelist()
    assert {"boot.py", "engine/registry.py", "locale/fr/LC_MESSAGES/django.mo"} <= set(names)
    assert not [name for name in names if "/solver/" in name]


def test_another_releases_files_are_refused(client):
    assert client.get("/offline/0123456789ab.json").status_code == 404
    assert client.get("/offline/0123456789ab.zip").status_code == 404
    assert client.get("/offline/draw1/").url == "/offline/"


def test_a_site_without_pyodide_says_so(client, settings):
    settings.PYODIDE_URL = ""
    assert 'id="switch" class="panel stack" data-worker=""' in client.get("/offline/").text
    assert client.get("/offline/service-worker.js").status_code == 404
