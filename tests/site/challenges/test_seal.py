"""What a sealed deal keeps back: its copies, its review, and the solver's help."""

import json
from random import Random

import pytest

from engine.cards import DECK
from engine.klondike import RULES
from engine.klondike.formats import WRITERS, write_deal
from games import policy
from games.models import Game, Origin
from tests.factories import account, client_for, klondike_game, lost_game, play, won_game
from tests.positions import BAD_LUCK, BLUNDER, easy_deal, greedy_game, unseen_cards
from tests.site.challenges.test_challenges import attempt, close, make, practised, results
from tests.site.helpers import body, last_line, start

AS_JSON = {"Accept": "application/json"}


def test_the_makers_game_and_every_copy_of_it_are_sealed():
    game = won_game(ann := account("ann"))
    typed = start(client_for(ann), kind="klondike", cards=json.dumps(game.deal.setup).lower())
    games = [game, play(typed, "draw", "resign"), practised(ann, game), practised(ann, game, 9)]
    challenge, bob = make(ann, game=game.uuid), account()
    friend, paths = client_for(bob), [each.get_absolute_url() for each in games]

    def statuses(page):
        return {friend.get(path + page).status_code for path in paths}

    assert challenge.first_game == game
    assert statuses("replay/") == {403}
    for page in ("/players/ann/", "/leaderboard/"):
        assert str(game.uuid) not in body(friend.get(page))
    attempt(bob, challenge, "resign")
    assert (statuses("replay/"), statuses("export.json")) == ({200}, {403})
    close(challenge)
    assert friend.get(f"{paths[0]}export.json").status_code == 200


def test_a_challenge_stored_from_a_watched_practice_game_neither_ranks_nor_shows_it(client):
    """Release 1.1 made such challenges."""
    challenge = make(ann := account(), game=(game := won_game(ann)).uuid)
    Game.objects.filter(pk=game.pk).update(origin=Origin.PRACTICE, watch_code="on")
    attempt(bob := account("bob"), challenge, "draw", "resign")
    assert [row["name"] for row in results(challenge, bob)] == ["bob"]
    assert client.get("/watch/on/state.json").status_code == 404


@pytest.mark.parametrize("sealed_by", ["daily", "challenge"])
def test_the_solver_and_play_this_refuse_a_sealed_deal_in_any_format(client, sealed_by):
    setup = easy_deal()[0]
    texts = [write_deal(setup, name) for name in WRITERS] + [json.dumps(setup).lower()]
    texts.append(json.dumps(setup | {"draw": 3, "scoring": "vegas", "moves": ["draw"]}))
    game = lost_game(ann := account())
    assert {client.post("/solver/read/", {"cards": text}).status_code for text in texts} == {200}
    if sealed_by == "daily":
        lost_game(ann, origin=Origin.DAILY, day=policy.today())
    else:
        make(ann, game=game.uuid)
    for text in texts:
        fields = {"cards": text, "kind": "klondike"}
        replies = [client.post(url, fields) for url in ("/solver/read/", "/solver/run/", "/games/")]
        for reply in (*replies, client.get("/solver/", fields)):
            assert (reply.status_code, "played for a rank" in body(reply)) == (400, True)


def with_unseen_cards_moved(setup, moves):
    unseen = unseen_cards(RULES.start(setup | {"moves": moves}))
    other = dict(zip(unseen, Random(1).sample(unseen, len(unseen)), strict=True))
    stock, *tableau = (
        [other.get(card, card) for card in pile] for pile in (setup["stock"], *setup["tableau"])
    )
    return setup | {"tableau": tableau, "stock": stock}


@pytest.mark.parametrize(
    ("recipe", "draws", "kinds"), [(BLUNDER, 0, ["blunder"]), (BAD_LUCK, 50, ["overlooked"])]
)
def test_a_sealed_review_is_the_same_wherever_the_unseen_cards_lie(
    solvers, patient, recipe, draws, kinds
):
    setup, moves = greedy_game(*recipe)
    moves += ["draw"] * draws
    told = []
    for each in (with_unseen_cards_moved(setup, moves), setup):
        game = play(klondike_game(ann := account(), each), *moves, "resign")
        challenge, client = make(ann, game=game.uuid), client_for(ann, headers=AS_JSON)
        path = f"{game.get_absolute_url()}review/"
        review = last_line(client.post(f"{path}run/"))["result"]
        assert client.get(path).context["review"]["verdict"] == review["verdict"]
        tries = []
        for at in (moment["at"] for moment in review["moments"] if "better" in moment):
            legal = last_line(client.post(f"{path}try/", {"at": at}))["result"]["legal"]
            # A refusal might say where an unseen card lies.
            for move in (*legal, *(f"{card}-F" for card in DECK)):
                tries.append(last_line(client.post(f"{path}try/", {"at": at, "moves": move})))
        told.append((review, tries))
    assert told[0] == told[1]
    assert (len(review["chances"]), review["line"]) == (len(moves), [])
    assert [moment["kind"] for moment in review["moments"] if "better" in moment] == kinds
    close(challenge)
    opened = last_line(client.post(f"{path}run/"))["result"]
    assert (opened["outcome"], bool(opened["line"])) == ("lost_by_move", True)
