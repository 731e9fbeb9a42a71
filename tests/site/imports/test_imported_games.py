"""What an upload stores, what it must not touch, and what is refused."""

import json
from copy import deepcopy
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from engine import freecell, klondike, registry
from engine.pegs.puzzles import PUZZLES
from games import limits, policy
from games.history.audit import mismatches
from games.history.steps import read_steps
from games.kinds import all_variants
from games.models import Chore, DailyTotals, DayTotals, Deal, Entry, Game, Player, Task
from games.stats.services import totals
from tests.factories import LATIN_CROSS, account, client_for, klondike_game, peg_game, play
from tests.importing import send_game, stored, upload
from tests.positions import easy_deal
from tests.site.helpers import body, send, start
from tests.site.web.test_fuzz import JSON_NONSENSE

ON_617 = {"kind": "freecell", "setup": {"number": 617}}
MOVE_ON_617 = freecell.RULES.legal(freecell.RULES.start(ON_617["setup"]))[0]


@pytest.fixture
def ann(_database):
    return account("ann")


@pytest.fixture
def client(ann):
    return client_for(ann)


def refusal(client, sent):
    response = send_game(client, sent)
    return response.status_code, response.json()["step"], response.json()["error"]


def test_a_win_is_practice_and_leaves_the_games_in_progress_alone(ann, client):
    playing = [play(klondike_game(ann, origin=it), "draw") for it in ("random", "practice")]
    puzzle = peg_game(ann)
    cross = upload(*LATIN_CROSS, kind="pegs", setup=PUZZLES["latin-cross"].setup)
    cards, pegs = stored(client, upload(assisted=True, playing_seconds=7)), stored(client, cross)
    assert (cards.is_won, cards.assisted, cards.playing_seconds) == (True, True, 7)
    assert (pegs.is_won, pegs.assisted, pegs.mode, pegs.seconds) == (True, False, "latin-cross", 4)
    assert cards.records == pegs.records == []
    assert Chore.objects.filter(task=Task.REVIEW).count() == 2
    for _ in range(2):
        counts = ann.totals.values_list("played", "practice_won", "streak", "fewest_moves")
        assert list(counts) == [(0, 1, 0, None)] * 2
        assert not any(model.objects.exists() for model in (Entry, DayTotals, DailyTotals))
        totals.rebuild(ann.pk)
    assert set(ann.games.filter(finished_at=None)) == {*playing, puzzle}


@pytest.mark.parametrize("variant", ["draw3", "vegas1", "freecell2", "freecell4", "spider2"])
def test_an_export_less_its_automatic_steps_is_the_same_game(client, variant):
    random, (chosen,) = Random(4), (it for it in all_variants() if it.id == variant)
    online = start(client, variant=variant, cards=json.dumps(chosen.shuffle(random)))
    board = send(client, online, "look")
    for turn in range(40):
        words = ["undo"] * board["can_undo"] + ["redo"] * board["can_redo"]
        choices = board["legal"] if board["legal"] and random.random() < 0.8 else words
        action = "restart" if turn == 9 else random.choice(choices or board["legal"])
        board = send(client, online, action, id=turn, safe=True)
    send(client, online, "resign")
    export = json.loads(body(client.get(f"{online.get_absolute_url()}export.json")))
    own = [step | {"safe": True} for step in export["steps"] if not step["auto"]]
    game = stored(client, export | {"steps": own})
    again = json.loads(body(client.get(f"{game.get_absolute_url()}export.json")))
    assert again["steps"] == export["steps"]
    assert again["result"] == export["result"]
    assert (game.mode, mismatches(game)) == (variant, [])


def test_safe_cards_are_put_back_when_the_steps_leave_them_unsaid(client):
    setup, rules = easy_deal()[0], klondike.RULES
    online = start(client, kind="klondike", cards=json.dumps(setup))
    while not online.is_finished:
        send(client, online, rules.quick_hint(rules.load(online.snapshot)).move, safe=True)
        online.refresh_from_db()
    steps = list(read_steps(online, "action", "automatic", first=1))
    own = [action for action, automatic in steps if not automatic]
    assert list(read_steps(stored(client, upload(*own)), "action", "automatic", first=1)) == steps
    stated = upload(*own)
    stated["steps"][0]["safe"] = False
    assert refusal(client, stated)[0] == 400
    assert refusal(client, upload(*own[:-1], "KS-F"))[:2] == (400, len(own))


def test_a_refusal_names_the_step_in_the_players_language(client):
    moves = easy_deal()[1]
    for actions, step, reason in [
        (["draw", "undo", "undo"], 3, "Step 3: There is nothing to undo."),
        (["draw", "hint"], 2, "Step 2: A step is a move"),
        (["draw", "zz"], 2, "Step 2: "),
        (["draw", "resign", "draw"], 3, "Step 3: This game is over."),
        ([*moves, "undo"], len(moves) + 1, "This game is over."),
        (["draw"], None, "neither won nor resigned"),
        (["resign"], None, "has no move"),
    ]:
        status, at, error = refusal(client, upload(*actions))
        assert (status, at, reason in error) == (400, step, True), error
    won = easy_deal()[0] | {"moves": moves}
    assert "already won" in refusal(client, upload("draw", "resign", setup=won))[2]
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    assert refusal(client, upload("draw", "KS-F"))[2].startswith("Étape 2")
    assert not Deal.objects.exists()


def test_it_is_replayed_by_the_rules_that_it_was_dealt_with(client):
    assert "Revision 2" in refusal(client, upload(rules=2))[2]
    registry.register(later := replace(klondike.RULES, revision=2, score=lambda state: 2))
    try:
        old, new = (stored(client, upload(rules=revision)) for revision in (1, 2))
    finally:
        registry.unregister(later)
    assert (old.revision, old.score > 2, new.revision, new.score) == (1, True, 2, 2)


def test_a_wrong_clock_is_mended(client):
    for times, seconds in [
        (["1970-01-01T00:00:00", "1970-01-01T00:00:05", "1970-01-01T00:00:09"], 9),
        (["2999-01-01T00:00:09Z", "2999-01-01T00:00:00Z", "2999-01-01T02:00:04+02:00"], 4),
        (["0001-01-01T00:00:00+23:00", None, "9999-12-31T23:59:59-23:00"], 365 * 86400),
    ]:
        steps = zip(["draw", "draw", "resign"], times, strict=True)
        sent = upload(steps=[{"action": action, "at": at} for action, at in steps])
        game = stored(client, sent | {"playing_seconds": 10**30})
        assert game.seconds == game.playing_seconds == seconds
        assert timedelta() <= timezone.now() - game.finished_at < timedelta(minutes=1)


def test_a_sealed_deal_waits_until_it_opens_whatever_its_options(client):
    setup = easy_deal()[0]
    Deal.objects.create(kind="klondike", mode="draw1", setup=setup, day=policy.today())
    disguised = setup | {"draw": 3, "moves": ["draw"], "stock": [*map(str.lower, setup["stock"])]}
    sent = upload("draw", "resign", setup=disguised)
    assert send_game(client, sent).status_code == 403
    Deal.objects.update(day=policy.today() - timedelta(1))
    assert stored(client, sent).deal.day is None


def test_a_number_is_treated_as_one_that_was_typed_in(ann, client):
    ranked, sent = (
        start(client, kind="freecell", number=617),
        upload(MOVE_ON_617, "resign", **ON_617),
    )
    assert send_game(client, sent).status_code == 403
    play(ranked, "resign")
    assert stored(client, sent).deal.number is None
    assert start(client, kind="freecell", number=617).is_practice


def test_the_limits_on_size_and_rate(client, settings, monkeypatch):
    monkeypatch.setattr(limits, "IMPORTED_STEPS", replace(limits.IMPORTED_STEPS, seconds=10**9))
    settings.RATE_LIMITS = True
    longest = ["draw", "undo"] * (limits.IMPORT_STEPS // 2 - 1) + ["draw", "resign"]
    game = stored(client, upload(*longest))
    assert (game.version, game.steps.count(), mismatches(game)) == (limits.IMPORT_STEPS, 0, [])
    assert "at most 5000" in refusal(client, upload("draw", *longest))[2]
    moves = easy_deal()[1]
    finish_is_over = longest[: (limits.IMPORT_STEPS - len(moves)) // 2 * 2] + moves
    assert "at most 5000" in refusal(client, upload(*finish_is_over))[2]
    assert refusal(client, b" " * (limits.IMPORT_BYTES + 1))[0] == 413
    limits.IMPORTED_STEPS.add("127.0.0.1", limits.IMPORTED_STEPS.most)
    assert refusal(client, upload())[0] == 429
    assert Game.objects.count() == 1


def places_in(value):
    """The containers and keys of a few values at each depth."""
    for key in list(value) if isinstance(value, dict) else range(len(value))[:1]:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


@pytest.mark.locking
def test_nonsense_gets_a_reason_and_never_a_server_error(client):
    random, deep = Random(5), json.loads("[" * 400 + "]" * 400)
    nonsense = [*JSON_NONSENSE, deep, 10**400, float("nan"), "x" * 60_000, [[None]], {"a": {}}]
    (spider,) = (it.shuffle(random) for it in all_variants() if it.id == "spider1")
    sound = [
        upload("draw", "resign", setup=easy_deal()[0] | {"moves": ["draw"], "scoring": None}),
        upload("draw", "resign", kind="spider", setup=spider),
        upload(MOVE_ON_617, "resign", kind="freecell", setup=freecell.numbered_deal(617)),
        upload(*LATIN_CROSS, kind="pegs", setup=dict(PUZZLES["latin-cross"].setup)),
    ]
    sound[2]["setup"] |= {"free": [None], "foundations": {"C": 0}}
    for game in sound:
        game |= {"rules": 1, "owner": "", "assisted": False, "playing_seconds": 1}
        stored(client, game)
        for _ in range(80):
            sent = deepcopy(game) | {"id": upload()["id"]}
            container, key = random.choice(list(places_in(sent)))
            container[key] = random.choice(nonsense)
            response = send_game(client, sent)
            assert response.status_code in (200, 400, 409), (key, container[key])
            assert response.status_code == 200 or 0 < len(response.json()["error"]) < 400
    assert [game for game in Game.objects.all() if mismatches(game)] == []
    for text in (b"", b"[]", b"\xff\xfe\x00", b"[" * 100_000, b'{"id": %b}' % (b"9" * 5000)):
        assert refusal(client_for(None), text)[0] == 400
    assert Player.objects.count() == 1
