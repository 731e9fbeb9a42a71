"""Every limit on use. `docs/limits.md` lists them.

Each is well above a person's play, and an address's is above that of a room of 100.
"""

import time
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db.models import QuerySet

from engine.text import Text
from games.refusals import Code, RequestError

FRAME_BYTES = 4096
ACTIONS_A_GAME = 20_000
SOCKETS_A_PLAYER = 20
MOVES_IN_A_SETUP = 2000
DEAL_TEXT_BYTES = 50_000
DEALS_IN_A_TEXT = 200
LONGEST_TRY = 1000
"""The moves tried in a review, in characters: room for several passes through the stock."""
MOVES_COACHED = 1000
FLOOD_REFUSALS = 300
"""A player's socket is closed after this many refusals for speed with no pause."""

IMPORT_BYTES = 512 * 1024
IMPORT_STEPS = 5000
"""Of a game played offline, with the automatic ones."""
IMPORT_TOO_LONG = Text("A game played offline can have at most %(most)s steps.", most=IMPORT_STEPS)
OFFLINE_DEALS_AT_ONCE = 3

SEATS_A_RACE = 8
RACES_A_PLAYER = 3
RACES_AN_ADDRESS = 40
CHALLENGES_A_PLAYER = 20
CHALLENGES_AN_ADDRESS = 600
"""Those four count the ones that are open."""
ATTEMPTS_A_CHALLENGE = 500
CHALLENGES_WAITING = 10
CHALLENGES_WAITING_FOR_STRANGERS = 3
"""With this many waiting for a player, only those whom they have played can send another."""
RATED_TOGETHER_A_DAY = 10
IDLE_ROOM_MINUTES = 30
WATCHERS_A_GAME = 50
WATCHERS_A_RACE = 1000
WATCHERS_AN_ADDRESS = 250

ENTRANTS_AN_EVENT = 100
ROUNDS_AN_EVENT = 20
MINUTES_A_ROUND = 60
EVENTS_A_HOST = 10
EVENTS_A_PLAYER = 30
"""Those two count the ones that are not over."""
HOST_AWAY_MINUTES = 5
IDLE_EVENT_HOURS = 24
UNSTARTED_EVENT_DAYS = 60
TITLE_CHARACTERS = 60
NICKNAME_CHARACTERS = 24

MEMBERS_A_CLUB = 200
CLUBS_A_PLAYER = 10
EVENTS_A_CLUB = 10
"""That are not over."""
NOTICES_A_CLUB = 10
CLUB_NAME_CHARACTERS = 40
NOTICE_CHARACTERS = 500

HINT_SECONDS = 2.0
CHECK_SECONDS = 5.0
SOLVE_SECONDS = 10.0
SOLVER_WAIT_SECONDS = 1.0
"""How long a visitor's job may wait for a thread before the answer is `busy`."""
REVIEW_WAIT_SECONDS = 300.0
"""A whole room asks for its reviews at once, and they stand in line."""
WAITING_JOBS_AN_ADDRESS = 120
USUAL_SOLVER_MB = 32
LARGEST_SOLVER_MB = 210
WAITING_READS_AN_ADDRESS = 120
WAITING_READS = 250

TOO_FAST = Text("Too many messages at once. Wait a moment.")


@dataclass(frozen=True)
class Pace:
    """A steady flow of messages, with room for a burst. `games.socket.pace` keeps to it."""

    name: str
    a_second: int
    burst: int


PLAYER_MESSAGES = Pace("player-messages", 30, 120)
ADDRESS_MESSAGES = Pace("address-messages", 300, 1200)


@dataclass(frozen=True)
class Rate:
    """A count in fixed windows, shared by all processes. A burst may straddle two windows."""

    name: str
    most: int
    seconds: int
    reason: Text

    def spend(self, who: object, amount: int = 1) -> None:
        """Counts a use, and raises `RequestError` if that goes past the limit."""
        if self.add(who, amount) > self.most:
            raise RequestError(Code.BUSY, self.reason)

    def seconds_left(self) -> float:
        return self.seconds - time.time() % self.seconds

    def add(self, who: object, amount: int) -> int:
        if not settings.RATE_LIMITS:
            return 0
        key = f"rate:{self.name}:{who}:{int(time.time() // self.seconds)}"
        try:
            return cache.incr(key, amount)
        except ValueError:
            # Another thread or process may open the window first.
            return amount if cache.add(key, amount, 2 * self.seconds) else cache.incr(key, amount)


NEW_GAMES = Rate("games", 180, 60, Text("Too many new games from your address. Wait a minute."))
NEW_GUESTS = Rate("guests", 150, 60, Text("Too many new guests from your address. Wait a minute."))
STATE_READS = Rate("states", 1200, 10, TOO_FAST)
DEALS_READ = Rate("deals", 240, 60, Text("Too many deals from your address. Wait a minute."))
NUMBERS_SOLVED = Rate("numbers", 40, 60, DEALS_READ.reason)
DOWNLOADS = Rate("downloads", 6, 60, Text("Too many downloads. Wait a minute."))
REPLAYED_STEPS = Rate(
    "replays", 12 * ACTIONS_A_GAME, 60, Text("Too many replays from your address. Wait a minute.")
)
IMPORTED_STEPS = Rate("imports", 6 * IMPORT_STEPS, 60, NEW_GAMES.reason)
OFFLINE_DEALS = Rate("offline", 60, 3600, DEALS_READ.reason)
PREVIEWS = Rate("previews", 30, 60, TOO_FAST)
PREVIEWS_DRAWN = Rate("drawn", 120, 60, TOO_FAST)
"""For the whole site, of the pictures that a process doesn't have at hand."""
SETTINGS_CHANGES = Rate("settings", 6, 60, Text("Too many changes. Wait a minute."))
REPORTS = Rate("reports", 20, 600, Text("Too many reports from your address. Try again later."))
SOLVER_MILLISECONDS = Rate(
    "solver", 120_000, 300, Text("You have used your solver time. Try again in a few minutes.")
)


def is_reached(rows: QuerySet[Any], most: int) -> bool:
    return bool(settings.RATE_LIMITS) and rows[:most].count() >= most


def take_slot(player_id: int, seconds: float) -> str:
    """Claims one of the player's sockets. Slots lapse, so that a crash can't use them up."""
    for number in range(SOCKETS_A_PLAYER):
        if cache.add(slot := f"slot:{player_id}:{number}", True, seconds):
            return slot
    raise RequestError(
        Code.BUSY,
        Text("You have %(most)s tables open already. Close one first.", most=SOCKETS_A_PLAYER),
    )


def keep_slot(slot: str, seconds: float) -> None:
    cache.set(slot, True, seconds)


def free_slot(slot: str) -> None:
    cache.delete(slot)
