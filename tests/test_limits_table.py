"""The table in `docs/limits.md` gives the figures that the code has."""

import re

from allauth.account import app_settings as allauth
from allauth.core.internal.ratelimit import parse_rates
from django.contrib.auth.hashers import get_hasher

from games import limits
from games.moderation.services.reports import OPEN_REPORTS_A_GAME
from games.socket import pace
from games.web import hashing
from klondike_site import paths
from klondike_site import settings as site


def figures_by_row():
    page = (paths.ROOT / "docs" / "limits.md").read_text()
    _, _, *rows = (line.split("|")[1:3] for line in page.splitlines() if line.startswith("|"))
    return {
        what.strip(): [int(n.replace(",", "")) for n in re.findall(r"\d+(?:,\d{3})*", limit)]
        for what, limit in rows
    }


def within(most, seconds):
    """The table says "a minute", or gives the minutes."""
    return [most] if seconds == 60 else [most, seconds / 60]


def ours(*rates):
    return [figure for rate in rates for figure in within(rate.most, rate.seconds)]


def allauths(*actions):
    rates = (rate for action in actions for rate in parse_rates(allauth.RATE_LIMITS[action]))
    return [figure for rate in rates for figure in within(rate.amount, rate.duration)]


def flow(messages):
    return [messages.a_second, messages.burst, pace.shared_rate(messages).most, pace.WINDOW_SECONDS]


def test_every_row_is_true(settings):
    settings.ACCOUNT_RATE_LIMITS = site._ACCOUNT_RATES
    solver = limits.SOLVER_MILLISECONDS
    assert figures_by_row() == {
        "Socket frame; request body": [limits.FRAME_BYTES, site.DATA_UPLOAD_MAX_MEMORY_SIZE / 1024],
        "A player's messages": flow(limits.PLAYER_MESSAGES),
        "Refusals with no pause": [limits.FLOOD_REFUSALS],
        "An address's messages": flow(limits.ADDRESS_MESSAGES),
        "Open sockets": [limits.SOCKETS_A_PLAYER],
        "Actions in a game": [limits.ACTIONS_A_GAME],
        "Playing again from a position": [limits.MOVES_IN_A_SETUP],
        "A game played offline": [
            limits.IMPORT_STEPS,
            limits.IMPORT_BYTES / 1024,
            *ours(limits.IMPORTED_STEPS),
        ],
        "Winnable deals for playing offline": [
            limits.OFFLINE_DEALS_AT_ONCE,
            *ours(limits.OFFLINE_DEALS),
        ],
        "Pictures of links": ours(limits.PREVIEWS, limits.PREVIEWS_DRAWN),
        "New games; new guests": ours(limits.NEW_GAMES, limits.NEW_GUESTS),
        "Open races; open challenges": [
            *(limits.RACES_A_PLAYER, limits.CHALLENGES_A_PLAYER),
            *(limits.RACES_AN_ADDRESS, limits.CHALLENGES_AN_ADDRESS),
        ],
        "Challenges waiting for a player": [
            limits.CHALLENGES_WAITING,
            limits.CHALLENGES_WAITING_FOR_STRANGERS,
        ],
        "Players in a race; in a challenge": [limits.SEATS_A_RACE, limits.ATTEMPTS_A_CHALLENGE],
        "Players in an event; its rounds": [
            limits.ENTRANTS_AN_EVENT,
            limits.ROUNDS_AN_EVENT,
            limits.MINUTES_A_ROUND,
        ],
        "Events that are not over": [limits.EVENTS_A_HOST, limits.EVENTS_A_PLAYER],
        "A live event with no round": [
            limits.HOST_AWAY_MINUTES,
            limits.IDLE_EVENT_HOURS,
            limits.UNSTARTED_EVENT_DAYS,
        ],
        "A title; a nickname": [limits.TITLE_CHARACTERS, limits.NICKNAME_CHARACTERS],
        "Members of a club; clubs of a player": [limits.MEMBERS_A_CLUB, limits.CLUBS_A_PLAYER],
        "A club's notices; its events that are not over": [
            limits.NOTICES_A_CLUB,
            limits.EVENTS_A_CLUB,
        ],
        "A club's name; a notice": [limits.CLUB_NAME_CHARACTERS, limits.NOTICE_CHARACTERS],
        "An empty room": [limits.IDLE_ROOM_MINUTES],
        "Watchers, in a process": [
            limits.WATCHERS_A_GAME,
            limits.WATCHERS_A_RACE,
            limits.WATCHERS_AN_ADDRESS,
        ],
        "Looks at a race, a challenge, an event or a watched game": [
            limits.STATE_READS.most,
            limits.STATE_READS.seconds,
        ],
        "Deals brought to the Klondike solver": [
            limits.DEAL_TEXT_BYTES / 1000,
            limits.DEALS_IN_A_TEXT,
            *ours(limits.DEALS_READ),
        ],
        "Numbered deals that the solver grades for their pages": ours(limits.NUMBERS_SOLVED),
        "Downloads; changes of privacy": ours(limits.DOWNLOADS, limits.SETTINGS_CHANGES),
        "Replays, reviews, exports and playing again": ours(limits.REPLAYED_STEPS),
        "Waiting to read steps": [limits.WAITING_READS_AN_ADDRESS, limits.WAITING_READS],
        "Solver memory": [limits.USUAL_SOLVER_MB, limits.LARGEST_SOLVER_MB],
        "Solver time": [limits.HINT_SECONDS, limits.CHECK_SECONDS, limits.SOLVE_SECONDS],
        "A player's share of the solver": within(solver.most / 1000, solver.seconds),
        "Waiting for the solver": [
            limits.SOLVER_WAIT_SECONDS,
            limits.REVIEW_WAIT_SECONDS,
            limits.WAITING_JOBS_AN_ADDRESS,
        ],
        "Sign-ups; sign-ins, the admin's included": allauths("signup", "login"),
        "Failed sign-ins": allauths("login_failed"),
        f"Password hashes, of {get_hasher().memory_cost // 1024} MB each": [
            hashing.WAITING_AN_ADDRESS,
            hashing.WAITING,
        ],
        "Reports": [*ours(limits.REPORTS), OPEN_REPORTS_A_GAME],
        "Asking for a reset link; using one": allauths("reset_password", "reset_password_from_key"),
        "Confirmation links": allauths("send_confirmation"),
        "Password changes; email changes; account deletion": allauths(
            "change_password", "manage_email", "reauthenticate"
        ),
    }


def test_every_rate_has_its_row():
    """A new one must be added above, and so to the table."""
    source = (paths.ROOT / "tests" / "test_limits_table.py").read_text()
    rates = [name for name, it in vars(limits).items() if isinstance(it, limits.Rate | limits.Pace)]
    assert [name for name in rates if f"limits.{name}" not in source] == []
