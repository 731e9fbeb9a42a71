"""The committed Caddyfile, run on loopback with a certificate of its own."""

import json
import logging
import os
import re
import socket
import ssl
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from http.cookies import SimpleCookie
from itertools import count
from urllib.parse import urlencode

import pytest
from django.utils.module_loading import import_string
from websockets.sync.client import connect

from benchmarks.client import TIMEOUT, Table
from benchmarks.server import Server, free_port, wait_until
from benchmarks.services import Service
from games import limits
from klondike_site import paths
from tests.hosting.support import require

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")

BEHIND_PROXY = {"KLONDIKE_RATE_LIMITS": "on", "KLONDIKE_TRUSTED_PROXIES": "127.0.0.1"}
TOKEN = "t" * 32


class Caddy(Service):
    def __init__(self, site):
        super().__init__("caddy")
        self.site, self.http_port = site, free_port()
        self.url = f"https://localhost:{self.port}"
        self.environment = os.environ | {
            "KLONDIKE_DOMAIN": "localhost",
            "KLONDIKE_UPSTREAM": f"127.0.0.1:{site.port}",
            **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder)),
        }
        options = [
            *("admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1"),
            *(f"http_port {self.http_port}", f"https_port {self.port}"),
            # Caddy 2.6 would open the redirecting port on every address.
            "auto_https disable_redirects",
        ]
        committed = (paths.DEPLOY / "Caddyfile").read_text()
        (self.folder / "Caddyfile").write_text(
            committed.replace("{", "\n".join(["{", *options]), 1)
        )

    def command(self):
        return [self.program, "run"]

    def trust(self):
        root = self.folder / "caddy/pki/authorities/local/root.crt"
        return ssl.create_default_context(cafile=root)

    def connection(self, source="127.0.0.1"):
        return HTTPSConnection(
            "localhost",
            self.port,
            timeout=TIMEOUT,
            source_address=(source, 0),
            context=self.trust(),
        )

    def answers(self):
        return ask(self.connection(), "/healthz").status == 200


@pytest.fixture(scope="module")
def caddy(tmp_path_factory, _compiled_solvers):
    require("caddy")
    settings = BEHIND_PROXY | {"KLONDIKE_HTTPS": "on", "ALLOWED_HOSTS": "localhost"}
    with Server(tmp_path_factory.mktemp("site"), settings) as site, Caddy(site) as proxy:
        yield proxy
    assert "Traceback" not in site.log


def ask(connection, path, form=None, headers=None):
    scheme = "https" if isinstance(connection, HTTPSConnection) else "http"
    headers = {
        "Origin": f"{scheme}://{connection.host}:{connection.port}",
        "Cookie": f"csrftoken={TOKEN}",
        "X-CSRFToken": TOKEN,
        "Content-Type": "application/x-www-form-urlencoded",
    } | (headers or {})
    with closing(connection):
        connection.request("GET" if form is None else "POST", path, form, headers)
        response = connection.getresponse()
        response.read()
        return response


def direct(server, source):
    return HTTPConnection("127.0.0.1", server.port, timeout=TIMEOUT, source_address=(source, 0))


def is_held_back(connection, claimed):
    """Every try at a new game counts against the address, even with an empty form."""
    status = ask(connection, "/games/", "", {"X-Forwarded-For": claimed}).status
    assert status in (400, 429)
    return status == 429


def reaches_the_limit(connection_of, claims):
    # Twice the limit, as a window may end on the way.
    tries = range(2 * limits.NEW_GAMES.most + 1)
    return any(is_held_back(connection_of(), next(claims)) for _ in tries)


def new_claims():
    return (f"198.51.100.{number}" for number in count())


def test_a_game_is_played_over_tls_with_secure_cookies(caddy):
    page = ask(caddy.connection(), "/", headers={"Cookie": ""})
    started = ask(caddy.connection(), "/games/", "kind=klondike")
    assert (page.status, started.status) == (200, 302)
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    cookies = SimpleCookie()
    for response in (page, started):
        for line in response.headers.get_all("Set-Cookie"):
            cookies.load(line)
    assert {name for name in cookies if cookies[name]["secure"]} == set(cookies)
    assert {"csrftoken", "sessionid"} <= set(cookies)

    game, session = started.headers["Location"], f"sessionid={cookies['sessionid'].value}"
    with connect(
        f"wss://localhost:{caddy.port}/ws{game}",
        sock=socket.create_connection(("127.0.0.1", caddy.port)),
        ssl=caddy.trust(),
        origin=caddy.url,
        additional_headers={"Cookie": session},
    ) as websocket:
        table = Table(websocket)
        assert table.act("draw")["version"] == 1
        action = json.dumps(table.message("draw"))
        headers = {"Cookie": f"{session}; csrftoken={TOKEN}", "Content-Type": "application/json"}
        assert ask(caddy.connection(), f"{game}actions/", action, headers).status == 200
        assert table.receive()["version"] == 2


def test_each_client_of_the_proxy_has_a_limit_that_no_header_resets(caddy):
    assert reaches_the_limit(lambda: caddy.connection("127.0.0.2"), new_claims())
    assert not is_held_back(caddy.connection("127.0.0.3"), "127.0.0.2")


def test_only_the_proxy_can_say_that_a_request_was_secure(caddy):
    claim = {"Host": "localhost", "X-Forwarded-Proto": "https"}
    assert ask(direct(caddy.site, "127.0.0.1"), "/about/", headers=claim).status == 200
    stranger = ask(direct(caddy.site, "127.0.0.4"), "/about/", headers=claim)
    assert (stranger.status, stranger.headers["Location"]) == (301, "https://localhost/about/")


def test_only_the_proxy_can_name_the_client(launch):
    server = launch(BEHIND_PROXY)
    assert reaches_the_limit(lambda: direct(server, "127.0.0.2"), new_claims())
    assert not reaches_the_limit(lambda: direct(server, "127.0.0.1"), new_claims())


def test_no_proxy_is_trusted_by_default(launch):
    server = launch({"KLONDIKE_RATE_LIMITS": "on"})
    assert reaches_the_limit(lambda: direct(server, "127.0.0.1"), new_claims())


def test_the_log_names_each_request_but_holds_no_secret_even_while_the_site_is_down(launch):
    require("caddy")
    links = ["/accounts/password/reset/key/1-hunter2/", "/accounts/confirm-email/hunter2/"]
    links += ["/invitations/hunter2/"]
    for _ in range(2):
        links += [f"/accounts/login/?{urlencode({'next': link})}" for link in links[-3:]]
    site = launch()
    with Caddy(site) as caddy, ThreadPoolExecutor(len(links)) as pool:

        def visit(link):
            return ask(caddy.connection(), link, headers={"Referer": caddy.url + link}).status

        assert 502 not in set(pool.map(visit, links))
        site.stop()
        assert set(pool.map(visit, links)) == {502}
        file = caddy.folder / "log"
        # Each is logged as a request and as an error.
        wait_until(lambda: file.read_text().count('"status":502') == 2 * len(links), "the lines")
        log = file.read_text()
    assert '"uri":"/accounts/password/reset/key/REDACTED"' in log
    assert ("hunter2" in log, TOKEN in log) == (False, False)


def test_the_sites_own_log_holds_no_secret_link(launch):
    site = launch()
    links = ("/accounts/password/reset/key/1-hunter2", "/accounts/confirm-email/hunter2")
    for link in (*links, "/invitations/hunter2"):
        assert ask(direct(site, "127.0.0.1"), f"{link}/", "", {"Cookie": ""}).status == 403
        ask(direct(site, "127.0.0.1"), f"{link}/.")
    assert ask(direct(site, "127.0.0.1"), "/invitations/hunter2/").status == 404
    assert "Not Found: /invitations/REDACTED" in site.log
    assert "hunter2" not in site.log


def test_a_traceback_holds_no_secret_link(settings):
    line = settings.LOGGING["formatters"]["line"]
    error = ValueError("at /invitations/hunter2/")
    record = logging.makeLogRecord({"exc_info": (ValueError, error, None)})
    written = import_string(line["class"])(line["format"]).format(record)
    assert written.endswith("ValueError: at /invitations/REDACTED")


def test_every_service_of_compose_rotates_its_log():
    top, services = (paths.ROOT / "compose.yaml").read_text().split("\nservices:\n")
    assert re.search(r"&rotated\n(  .*\n)*    max-size: ", top)
    blocks = re.split(r"(?m)^  \w+:\n", services.split("\nnetworks:")[0])[1:]
    assert {"    logging: *rotated\n" in block for block in blocks} == {True}
