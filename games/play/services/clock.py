"""Playing time: the clock, less the pauses and the spells when the player had no table open.

An open table holds a lease that it keeps renewing, so a crash adds at most one lease.
"""

from datetime import UTC, datetime

from games.models import Game

SOCKET_LEASE = 90.0
POLLING_LEASE = 20.0


def note_presence(game: Game, now: datetime, lease: float) -> None:
    if game.paused:
        return
    moment = now.timestamp()
    if game.started_at and moment > game.open_until:
        game.away_seconds += moment - game.open_until
    game.open_until = max(game.open_until, moment + lease)


def note_departure(game: Game, now: datetime) -> None:
    game.open_until = min(game.open_until, now.timestamp())


def note_move(game: Game, now: datetime) -> None:
    game.started_at = game.started_at or now
    seconds = max(game.seconds, (now - game.started_at).total_seconds())
    game.longest_pause = max(game.longest_pause, seconds - game.seconds)
    game.seconds = seconds
    game.playing_seconds = max(game.playing_seconds, game.seconds - game.away_seconds)


def note_resignation(game: Game, now: datetime) -> None:
    """Stops the clock where the table last showed it, so that it never goes back."""
    if game.started_at:
        note_move(game, min(now, datetime.fromtimestamp(game.open_until, UTC)))
