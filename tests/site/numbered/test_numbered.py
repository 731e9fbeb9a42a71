"""Numbered deals and pars, through the routes."""

from datetime import timedelta
from functools import cache
from math import inf

import pytest
from django.core.management import call_command
from django.utils import timezone

from engine.contract import Budget
from engine.freecell import RULES, numbered_deal
from engine.freecell.formats import read_deals, write_deal
from engine.freecell.solver.grading import natural_line
from engine.freecell.solver.lines import solve
from games import limits, policy
from games.accounts.services.players import delete_player
from games.models import Challenge, Deal, Entry, Game, Origin
from tests.factories import PASSWORD, account, client_for, do_chores, guest, play
from tests.site.helpers import body, last_line, send, start


@pytest.fixture(autouse=True)
def _site(solvers, settings):
    settings.WORK_AHEAD = False


@pytest.fixture
def ann(_database):
    return client_for(account("ann", password=PASSWORD))


@cache
def line(number):
    return solve(RULES.start({"number": number}), Budget(inf, float)).moves


def longer_line(number):
    games = (natural_line(RULES.start({"number": number}), seed, 10) for seed in range(1, 50))
    return next(
        moves for moves in games if RULES.start({"number": number, "moves": [*moves]}).won()
    )


def deal(client, number=617, **fields):
    return start(client, kind="freecell", number=number, **fields)


def win(game, moves=None):
    moves, began = moves or line(game.deal.number), timezone.now() - timedelta(minutes=5)
    while not game.is_finished:
        game = play(game, moves[game.depth], start=began + timedelta(seconds=game.depth))
    assert game.is_won
    return game


def board(client, number=617, **query):
    rows = client.get(f"/freecell/{number}/", query).context["standings"].rows
    return [(row.entry.player.username, row.entry.game.moves) for row in rows]


def test_a_page_gives_the_level_and_par_and_stores_nothing(client):
    shown = client.get("/freecell/617/")
    assert shown.context["deal"].level in RULES.levels
    assert f'<span id="par">{len(line(617))}</span>' in body(shown)
    assert "can’t be won" in body(client.get("/freecell/11982/"))
    assert not Deal.objects.exists() and "sessionid" not in client.cookies
    paths = ["/freecell/0/", f"/freecell/{2**33 - 1}/", f"/freecell/{2**33}/", "/klondike/1/"]
    assert [client.get(path).status_code for path in paths] == [404, 200, 404, 404]


def test_past_its_limit_an_address_gets_the_page_without_the_solver(client, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "NUMBERS_SOLVED", limits.Rate("few", 1, 10**9, limits.TOO_FAST))
    pars = [client.get(f"/freecell/{number}/").context["deal"].par for number in (1, 2)]
    assert pars == [len(line(1)), None]


@pytest.mark.parametrize("typed", ["11982", " #11982 ", "11,982", "11\u202f982"])
def test_an_impossible_number_says_so_before_the_first_move(ann, typed):
    game = deal(ann, typed)
    assert game.deal.setup == numbered_deal(11982)
    assert "This deal can’t be won" in body(ann.get(game.get_absolute_url()))
    assert ann.get("/freecell/11981/").context["next"] == 11983


@pytest.mark.parametrize(
    "fields",
    [
        {"number": 0},
        {"number": 2**33},
        {"number": "6.17"},
        {"number": 1, "deal": "daily"},
        {"number": 1, "kind": "klondike"},
    ],
)
def test_a_bad_number_is_refused(ann, fields):
    assert ann.post("/games/", {"kind": "freecell"} | fields).status_code == 400


def test_only_the_first_game_counts_and_only_on_its_own_board(ann):
    deal(ann)  # Passed over, with no move.
    start(ann, kind="freecell")
    first = deal(ann)
    assert (first.origin, deal(ann)) == (Origin.NUMBERED, first)
    first = win(first, longer_line(617))
    assert win(deal(ann)).is_practice
    assert deal(ann, variant="freecell3").origin == Origin.NUMBERED

    helped = deal(bob := client_for(account("bob")))
    send(bob, helped, "hint")
    helped = win(helped)
    for _ in range(2):
        totals = first.player.totals.get()
        assert (totals.played, totals.won, totals.practice_won) == (1, 1, 1)
        assert board(ann) == [("ann", first.moves)]
        assert board(ann, games="all") == [("bob", helped.moves), ("ann", first.moves)]
        assert all(":617:" in entry.board for entry in Entry.objects.exclude(first=None))
        call_command("rebuild_totals", verbosity=0)

    listed = ann.get("/freecell/numbers/").context
    assert (listed["solved"], listed["next"]) == (1, 618)
    assert [(number, mark) for number, _, mark in listed["numbers"] if mark] == [(617, "solved")]
    ann.post("/challenges/", {"game": first.uuid})
    assert Challenge.objects.get().deal.fingerprint != first.deal.fingerprint


def test_a_shorter_win_becomes_the_par_and_outlasts_its_player(ann):
    game, longer = deal(ann), longer_line(617)
    Deal.objects.update(par=len(longer), par_line=" ".join(longer))
    game = win(play(game, line(617)[0], "undo"))
    do_chores()
    assert (game.moves, game.assisted) == (len(line(617)) + 2, False)
    assert "Your line is the new par." in body(ann.get(f"{game.get_absolute_url()}result/"))
    frames = ann.get(f"{game.get_absolute_url()}par/").context["frames"]
    assert tuple(frame["action"] for frame in frames[1:]) == line(617)
    delete_player(player_id=game.player_id, seconds=inf)
    assert Deal.objects.get(number=617).par == len(line(617)) < len(longer)


def test_a_sealed_deal_keeps_its_par_to_itself(ann):
    fields = {"kind": "freecell", "mode": "freecell4", "setup": numbered_deal(5)}
    del fields["setup"]["number"]
    Deal.objects.create(**fields, day=policy.today())
    game = win(start(ann, kind="freecell", deal="daily"), line(5))
    do_chores()
    assert Deal.objects.get(pk=game.deal_id).par
    assert 'id="par"' not in body(ann.get(f"{game.get_absolute_url()}result/"))
    assert ann.get(f"{game.get_absolute_url()}par/").status_code == 403


@pytest.mark.parametrize("way", ["solver", "replay/", "frames.json", "export.json", "par/"])
def test_the_sites_own_solutions_do_not_help_a_first_game(ann, way):
    theirs = win(deal(client_for(account("bob")))).get_absolute_url()

    def look(client):
        if way != "solver":
            return client.get(theirs + way)
        cards = write_deal(numbered_deal(617), "rows")
        return client.post("/freecell/solver/run/", {"cards": cards})

    assert theirs not in body(ann.get("/freecell/617/"))
    assert body(look(ann)) and deal(ann).is_practice
    assert theirs in body(ann.get("/freecell/617/"))

    deal(cat := client_for(account("cat")))
    assert look(cat).status_code == 403
    assert cat.post("/games/", {"kind": "freecell", "cards": "617"}).status_code == 403


def typed_without_its_number(client):
    return start(client, kind="freecell", cards=write_deal(numbered_deal(617), "rows"))


def test_a_solution_is_no_less_help_for_coming_by_a_side_door(ann):
    passed_over = play(typed_without_its_number(ann), "resign")
    assert ann.get(f"{passed_over.get_absolute_url()}par/").status_code == 200
    assert deal(ann).is_practice

    theirs = win(deal(bob := client_for(account("bob")), cells=4))
    play(start(cat := client_for(account("cat")), again=theirs.uuid, version=20), "resign")
    assert deal(cat).is_practice

    assert bob.get(f"{theirs.get_absolute_url()}replay/").status_code == 200
    assert not deal(bob, cells=3).is_practice
    for page in ("replay/", "par/"):
        assert bob.get(theirs.get_absolute_url() + page).status_code == 403
    assert bob.post("/games/", {"kind": "freecell", "number": 617, "cells": 4}).status_code == 403

    harder = play(deal(dan := client_for(account("dan")), 2, cells=3), line(2)[0], "resign")
    assert dan.get(f"{harder.get_absolute_url()}par/").status_code == 200
    assert deal(dan, 2).is_practice


def test_practice_uses_up_the_first_try_for_a_guest_who_then_signs_in(ann):
    play(typed_without_its_number(ann), line(617)[0], "resign")
    won = win(deal(visitor := client_for(guest())))
    visitor.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert (Game.objects.get(pk=won.pk).origin, board(visitor)) == (Origin.PRACTICE, [])


def test_signing_in_keeps_the_try_that_finished_first(ann):
    play(deal(ann), line(617)[0], "resign", start=timezone.now() - timedelta(hours=1))
    won = win(deal(visitor := client_for(guest())))
    other = win(deal(visitor, 1))
    visitor.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    do_chores()
    assert Game.objects.get(pk=won.pk).origin == Origin.PRACTICE
    assert (board(visitor), board(visitor, 1)) == ([], [("ann", other.moves)])


def test_a_game_is_copied_out_and_the_solver_page_plays_it(ann):
    game = win(deal(ann))
    formats = ann.get(f"{game.get_absolute_url()}replay/").context["formats"]
    texts = {id: text for id, _, text in formats}
    assert all(next(read_deals(text)).fault is None for text in texts.values())
    fields = ann.post("/freecell/solver/read/", {"cards": texts["standard"]}).json()["fields"]
    found = last_line(ann.post("/freecell/solver/run/", fields))["result"]
    assert tuple(frame["action"] for frame in found["frames"]) == line(617)
