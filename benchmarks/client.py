"""A visitor to a running site, over real HTTP and a real websocket. The tests use it too."""

import json
from http.cookiejar import CookieJar
from itertools import count
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, Request, build_opener

from websockets.sync.client import ClientConnection, connect

from engine.contract import Json

TIMEOUT = 30


class Response(NamedTuple):
    status: int
    path: str
    """After any redirects."""
    text: str

    def json(self) -> Any:
        return json.loads(self.text)


class Visitor:
    """Cookies ignore the port, so `url` may be changed to reach another process of one site."""

    def __init__(self, url: str, *, address: str = "") -> None:
        """`address` is where its requests come from, to a site that trusts loopback as a proxy."""
        self.url = url
        self.cookies = CookieJar()
        self._opener = build_opener(HTTPCookieProcessor(self.cookies))
        self._headers = {"X-Forwarded-For": address} if address else {}
        self._opener.addheaders += self._headers.items()

    def get(self, path: str) -> Response:
        return self._open(Request(self.url + path))

    def post(self, path: str, body: bytes = b"", /, **fields: object) -> Response:
        if not self._cookie("csrftoken"):
            self.get("/about/")
        headers = {"X-CSRFToken": self._cookie("csrftoken")}
        if body:
            headers["Content-Type"] = "application/json"
        return self._open(Request(self.url + path, body or urlencode(fields).encode(), headers))

    def start_game(self, **fields: object) -> str:
        """Returns the game's path."""
        response = self.post("/games/", **(fields or {"kind": "klondike"}))
        if response.status != 200:
            raise RuntimeError(f"Starting a game gave {response.status}")
        return response.path

    def sign_up(self, username: str, password: str) -> Response:
        return self.post("/accounts/signup/", username=username, password1=password)

    def handshake(self, game: str) -> dict[str, Any]:
        """The arguments with which the `websockets` library opens a game's socket."""
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)
        return {
            "uri": f"{self.url.replace('http', 'ws', 1)}/ws{game}",
            "origin": self.url,
            "additional_headers": {"Cookie": cookies, **self._headers},
            "proxy": None,
            "open_timeout": TIMEOUT,
        }

    def sit(self, game: str) -> "Table":
        return Table(connect(**self.handshake(game)).__enter__())

    def _cookie(self, name: str) -> str:
        return next((cookie.value or "" for cookie in self.cookies if cookie.name == name), "")

    def _open(self, request: Request) -> Response:
        try:
            response = self._opener.open(request, timeout=TIMEOUT)
        except HTTPError as error:
            response = error
        with response:
            return Response(response.status, urlsplit(response.url).path, response.read().decode())


class Table:
    """An open socket, which keeps the last board that it received."""

    _ids = count()

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.board: Json = {}
        self.first = self.receive()

    def __enter__(self) -> "Table":
        return self

    def __exit__(self, *error: object) -> None:
        self.socket.close()

    def receive(self) -> Json:
        message: Json = json.loads(self.socket.recv(TIMEOUT))
        if message["type"] == "board":
            self.board = message
        return message

    def message(self, action: str) -> Json:
        return {"id": f"m{next(self._ids)}", "version": self.board["version"], "action": action}

    def exchange(self, message: Json) -> Json:
        """Sends a message and returns its reply, taking in any pushes on the way."""
        self.socket.send(json.dumps(message))
        while (reply := self.receive()).get("ack") != message["id"]:
            pass
        return reply

    def act(self, action: str) -> Json:
        return self.exchange(self.message(action))
