"""Stats and boards, against a recount of a generated history that shares no code with them."""

import math
from datetime import UTC, datetime, timedelta
from itertools import groupby, product
from random import Random

import pytest
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from engine.klondike import RULES
from games.accounts.services import players
from games.models import Deal, Game, Origin, Player, Standing
from games.moderation.services import moderation
from games.play.services.finish import finish
from tests.factories import account, client_for, guest
from tests.positions import position

NOW = datetime(2026, 3, 12, 18, tzinfo=UTC)  # A Thursday.
SINCE = {
    "today": datetime(2026, 3, 12, tzinfo=UTC),
    "week": datetime(2026, 3, 9, tzinfo=UTC),
    "all": datetime(2000, 1, 1, tzinfo=UTC),
}
PUZZLES = ["latin-cross", "triangle", "letter-m"]


def progress(random):
    hidden = " ".join(["KS"] * random.choice([1, 2]))
    return position(f"{hidden} | QS", up=(random.choice([0, 3]), 0, 0, 0))


def end_a_game(player, at, random, dailies):
    """Coarse figures, so that ties are common."""
    kind = random.choices(["klondike", "pegs"], [6, 1])[0]
    mode = random.choice(["draw1", "draw3"] if kind == "klondike" else PUZZLES)
    ranked = ["random"] * 5 + ["winnable"] * 3 + ["daily"] if kind == "klondike" else ["puzzle"] * 4
    origin, deal = random.choice([*ranked, "practice"]), Deal(kind=kind, mode=mode, setup={})
    if origin == "daily":
        deal.day = at.date() - timedelta(random.random() < 0.2)
        deal = dailies.setdefault((mode, deal.day), deal)
        if player.is_guest or (deal.pk and player.games.filter(deal=deal).exists()):
            return
    deal.known_winnable = origin in ("winnable", "daily")
    deal.save()
    is_touched, seconds = random.random() > 0.1, random.choice([100, 200, 300])
    game = player.games.create(
        deal=deal,
        kind=kind,
        mode=mode,
        origin=origin,
        revision=1,
        signed_in=not player.is_guest,
        snapshot=RULES.dump(progress(random)) if kind == "klondike" else {},
        deadline=deal.day and datetime.combine(deal.day + timedelta(1), datetime.min.time(), UTC),
        score=random.choice([50, 600, 745]),
        moves=random.choice([90, 120]),
        seconds=seconds,
        playing_seconds=seconds - random.choice([0, 40]),
        assisted=is_touched and random.random() < 0.3,
        started_at=at - timedelta(seconds=seconds) if is_touched else None,
    )
    finish(player, game, "won" if is_touched and random.random() < 0.5 else "lost", at)


@pytest.fixture
def history(monkeypatch):
    random, dailies, staff = Random(5), {}, account("staff", is_staff=True)
    cast = [account(f"p{n:02}") for n in range(7)] + [staff, guest(), guest()]
    for number, hours in enumerate(sorted(random.random() ** 2 * 250 for _ in range(1400))[::-1]):
        at = NOW - timedelta(hours=hours)
        monkeypatch.setattr(timezone, "now", lambda at=at: at)
        with transaction.atomic():
            end_a_game(random.choice(cast), at, random, dailies)
        if number == 700:
            players.adopt_guest(guest_id=cast.pop().pk, player_id=cast[0].pk)
        if number % 60 == 0 and 0 < number < 1000:
            struck = random.choice(Game.objects.filter(status="won"))
            moderation.judge(moderator=staff, games=[struck], standing=Standing.STRUCK)
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    moderation.set_banned(moderator=staff, player=cast[5], banned=True)
    players.set_hidden(player_id=cast[6].pk, hidden=True)
    return list(Game.objects.select_related("player", "deal").order_by("finished_at"))


def wilson(wins, n, z=1.96):
    return (wins + z * z / 2 - z * math.sqrt(wins * (n - wins) / n + z * z / 4)) / (n + z * z)


def ranked(games, key):
    """The name of each listed player, in the order of the key of their games."""
    listed = [
        g for g in games if g.player.is_active and not (g.player.is_guest or g.player.is_hidden)
    ]
    by_player = groupby(sorted(listed, key=lambda g: g.player_id), lambda g: g.player.username)
    keys = {name: key(list(theirs)) for name, theirs in by_player}
    return sorted((name for name in keys if keys[name] is not None), key=keys.get)


def best(*figures):
    return lambda games: min((*(figure(g) for figure in figures), g.finished_at) for g in games)


def rate(games):
    wins = sum(g.status == "won" and not g.assisted and g.standing == "good" for g in games)
    key = -round(wilson(wins, len(games)), 9), -len(games), games[-1].finished_at
    return key if len(games) >= 10 else None


def first_solves(games):
    firsts = {g.mode: g.finished_at for g in reversed(games)}
    return -len(firsts), max(firsts.values())


def daily_figures(game):
    if game.status == "won":
        return game.moves, game.seconds
    state = RULES.load(game.snapshot)
    return -sum(state.foundations), state.columns[0].hidden, game.moves


def expected_boards(history):
    score, time, moves = (lambda g: -g.score), (lambda g: g.seconds), (lambda g: g.moves)
    keys = {
        "score": best(score, time, moves),
        "time": best(time, moves, score),
        "moves": best(moves, time, score),
        "wins": lambda games: (-len(games), games[-1].finished_at),
    }
    for scope in ("unassisted", "all"):
        wins = [g for g in history if g.status == "won" and g.standing == "good"]
        wins = [g for g in wins if scope == "all" or not g.assisted]
        for draw, period, board in product("13", SINCE, keys):
            games = [g for g in wins if g.mode == f"draw{draw}" and g.finished_at >= SINCE[period]]
            games = [g for g in games if g.origin in ("random", "winnable")]
            query = f"draw={draw}&period={period}&board={board}&games={scope}"
            yield f"/leaderboard/?{query}", ranked(games, keys[board])
        solves = [g for g in wins if g.origin == "puzzle"]
        yield f"/leaderboard/?kind=pegs&games={scope}", ranked(solves, first_solves)
        for puzzle in PUZZLES:
            games = [g for g in solves if g.mode == puzzle]
            yield (
                f"/leaderboard/?kind=pegs&games={scope}&puzzle={puzzle}",
                ranked(games, best(moves)),
            )
    for draw, period, deal in product("13", SINCE, ("random", "winnable")):
        games = [
            g for g in history if (g.mode, g.origin, g.signed_in) == (f"draw{draw}", deal, True)
        ]
        games = [g for g in games if g.finished_at >= SINCE[period]]
        yield (
            f"/leaderboard/?draw={draw}&period={period}&board=rate&deal={deal}",
            ranked(games, rate),
        )
    for draw, back in product("13", range(3)):
        day = NOW.date() - timedelta(back)
        games = [g for g in history if g.origin == Origin.DAILY and g.mode == f"draw{draw}"]
        games = [g for g in games if g.deal.day == day == g.finished_at.date() and g.started_at]
        games = [g for g in games if g.standing == "good" and not g.player.is_staff]
        order = best(lambda g: g.status != "won", lambda g: g.assisted, daily_figures)
        yield f"/daily/?draw={draw}&day={day}", ranked(games, order)


def check_boards(history):
    client, filled = client_for(Player.objects.get(username="p03")), 0
    for url, names in expected_boards(history):
        standings = client.get(url).context["standings"]
        assert [row.entry.player.username for row in standings.rows] == names, url
        own = names.index("p03") + 1 if "p03" in names else None
        assert (standings.own and standings.own.rank) == own, url
        filled += len(names) > 1
    assert filled > 60


def check_stats(history):
    for player, draw in product(Player.objects.filter(is_active=True), "13"):
        moved = [
            g for g in history if (g.player, g.mode) == (player, f"draw{draw}") and g.started_at
        ]
        games = [g for g in moved if g.origin != "practice"]
        games = [g for g in games if g.deal.day in (None, g.finished_at.date())]
        wins = [g for g in games if g.status == "won"]
        sure = [g for g in games if g.standing == "good"]
        sure_wins = [g for g in sure if g in wins]
        runs = "".join("w" if g in wins else " " for g in sure).split(" ")
        page = client_for(player).get(
            f"/players/{'me' if player.is_guest else player}/?draw={draw}"
        )
        stats = page.context["sections"][0].shown
        expected = {
            "played": len(games),
            "won": len(wins),
            "won_unassisted": sum(not g.assisted for g in wins),
            "winnable": sum(g in wins or g.deal.known_winnable for g in games),
            "streak": len(runs[-1]),
            "best_streak": max(map(len, runs)),
            "best_score": max(g.score for g in sure),
            "best_seconds": min(g.playing_seconds for g in sure_wins),
            "fewest_moves": min(g.moves for g in sure_wins),
            "seconds_played": sum(g.playing_seconds for g in games),
            "practice_played": len(moved) - len(games),
        }
        assert {name: getattr(stats.totals, name) for name in expected} == expected
        assert stats.average_score == round(sum(g.score for g in games) / len(games))
        assert stats.average_moves == round(sum(g.moves for g in sure_wins) / len(sure_wins))
        assert stats.average_seconds == sum(g.playing_seconds for g in sure_wins) / len(sure_wins)
        assert dict(stats.score_spread())[675] == sum(g.score == 745 for g in games)
        assert stats.trend()[-1].rate == len(wins) / len(games)
        assert stats.activity()[-1].played == sum(g.finished_at >= SINCE["today"] for g in games)


def test_stats_and_boards_match_a_recount_before_and_after_a_rebuild(history):
    for _ in range(2):
        check_boards(history)
        check_stats(history)
        call_command("rebuild_totals")
