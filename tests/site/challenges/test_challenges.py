import csv
import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games import limits, policy
from games.accounts.services import players
from games.models import Challenge, Deal, Game, Origin, Player
from tests.factories import (
    LATIN_CROSS,
    PASSWORD,
    account,
    client_for,
    guest,
    klondike_game,
    lost_game,
    peg_game,
    play,
    won_game,
)
from tests.positions import easy_deal
from tests.racing import give_up, running, stock_easy_deals
from tests.site.helpers import body, send, start

MOVES = easy_deal()[1]


@pytest.fixture(autouse=True)
def _easy_deals(_database):
    stock_easy_deals()


def make(player, **fields):
    response = client_for(player).post("/challenges/", fields or {"draw": 1})
    assert response.status_code == 302, body(response)
    return Challenge.objects.get(code=response.url.split("/")[2])


def attempt(player, challenge, *actions, **options):
    return play(start(client_for(player), challenge=challenge.code), *actions, **options)


def results(challenge, viewer=None):
    return client_for(viewer).get(f"{challenge.get_absolute_url()}results.json").json()["results"]


def close(challenge):
    past = timezone.now() - timedelta(seconds=1)
    Challenge.objects.update(closes_at=past)
    Deal.objects.filter(challenge=challenge).update(sealed_until=past)
    Game.objects.filter(deal=challenge.deal).update(deadline=past)


def test_a_finished_game_is_its_makers_attempt_and_its_result_waits_for_ones_own():
    game = won_game(ann := account("ann"))
    challenge, friend = make(ann, game=game.uuid), guest()
    assert make(ann, game=game.uuid) == challenge
    parts = ("", "?since=", "results.json", "results.csv")

    def told():
        client = client_for(friend)
        return "".join(body(client.get(challenge.get_absolute_url() + part)) for part in parts)

    assert 'property="og:title" content="ann challenges you' in told()
    assert str(game.uuid) not in told() and "/players/ann" not in told()
    url = challenge.get_absolute_url()
    assert client_for(friend).get(f"{url}results.json").json() == {"results": [], "withheld": True}
    assert client_for(friend).get(f"{url}results.csv").status_code == 403
    assert attempt(friend, challenge, "draw", "resign").deal == game.deal
    assert "1,ann,won" in body(client_for(friend).get(f"{url}results.csv"))
    assert str(game.uuid) in told() and "ann came ahead" in told()
    assert [(row["place"], row["name"]) for row in results(challenge, friend)] == [
        (1, "ann"),
        (2, "Player 2"),
    ]
    assert start(client_for(ann), challenge=challenge.code).is_practice


def test_one_attempt_each_and_the_order_of_places(solvers):
    challenge = make(account())
    attempt(account("stuck"), challenge, "draw", "resign")
    attempt(account("further"), challenge, *MOVES[:30], "resign")
    attempt(account("assisted"), challenge, "draw", "undo", *MOVES)
    attempt(account("slow"), challenge, *MOVES, pace=2)
    begun = attempt(fast := account("=fast"), challenge)
    assert attempt(fast, challenge, *MOVES, pace=1) == begun
    assert attempt(fast, challenge, *MOVES, pace=0.5).is_practice
    rows = results(challenge)
    assert [row["name"] for row in rows] == ["=fast", "slow", "assisted", "further", "stuck"]
    assert ",".join(rows[0]) == "place,name,status,home,moves,seconds,assisted,hidden"
    text = body(client_for(None).get(f"{challenge.get_absolute_url()}results.csv"))
    table = list(csv.DictReader(text.lstrip("\ufeff").splitlines()))
    assert [(row["place"], row["name"]) for row in table[:2]] == [("1", "'=fast"), ("2", "slow")]


def test_replays_open_to_each_after_their_attempt_and_the_rest_at_closing():
    challenge = make(maker := account(is_staff=True))
    game = attempt(owner := account(), challenge, "draw", "resign")
    attempt(done := guest(), challenge, "resign")
    attempt(playing := account(is_staff=True), challenge, "draw")
    visitors = (owner, done, account(is_staff=True), playing, maker, account(), None)
    pages = {"replay/", "frames.json", "export.json", "review/"}

    def allowed():
        return [
            {
                page
                for page in pages
                if client.get(game.get_absolute_url() + page).status_code == 200
            }
            for client in map(client_for, visitors)
        ]

    replay = {"replay/", "frames.json"}
    assert allowed() == [replay | {"review/"}, replay, *[set()] * 5]
    assert client_for(account()).post("/games/", {"again": game.uuid}).status_code == 403
    close(challenge)
    assert allowed() == [pages] * 7


def test_an_attempt_that_ends_after_closing_or_starts_after_it_is_not_placed():
    challenge = make(account())
    game = attempt(account(), challenge, "draw")
    close(challenge)
    play(game, "resign")
    assert attempt(account(), challenge, *MOVES).is_practice
    assert results(challenge) == []


def test_a_page_that_was_open_at_the_closing_learns_of_it_and_starts_no_practice():
    url = (challenge := make(account())).get_absolute_url()
    client = client_for(guest())
    page = client.get(url)
    assert 'name="ranked"' in body(page)
    close(challenge)
    assert "data-closed" in body(client.get(url, {"since": page.context["stamp"]}))
    refused = client.post("/games/", {"challenge": challenge.code, "ranked": 1})
    assert "This challenge has closed" in body(refused)
    assert not Game.objects.exists()


def test_two_losses_side_by_side_show_the_cards_left_face_down():
    challenge = make(ann := account())
    for player in (ann, account()):
        attempt(player, challenge, "draw", "resign")
    page = body(client_for(ann).get(challenge.get_absolute_url()))
    assert "Face down" in page.partition('class="versus"')[2].partition("</table>")[0]


def test_the_maker_sees_an_answer_and_one_that_is_sent_back():
    challenge = make(ann := account(), game=lost_game(ann).uuid)
    client = client_for(ann)
    assert "news-dot" not in body(client.get("/about/"))
    send(client_for(bob := guest()), attempt(bob, challenge, "draw"), "resign")
    assert "news-dot" in body(client.get("/about/"))
    assert "Answered" in body(client.get("/challenges/"))
    assert "news-dot" not in body(client.get("/about/"))

    returned = make(bob, draw=1, answers=challenge.code)
    assert "news-dot" in body(client.get("/about/"))
    assert returned.code in body(client.get("/challenges/"))
    assert make(guest(), draw=1, answers=challenge.code).addressee is None
    listed = json.loads(body(client.get("/accounts/games.json")))["challenges"]
    assert [each["made_by_you"] for each in listed] == [True, False]


def test_only_ones_own_finished_klondike_game_makes_a_challenge():
    ann = account()
    games = [lost_game(account()), play(peg_game(ann), *LATIN_CROSS), klondike_game(ann)]
    statuses = [client_for(ann).post("/challenges/", {"game": g.uuid}).status_code for g in games]
    assert statuses == [403] * 3
    for fields in ({"hours": 0}, {"hours": 721}, {"game": "x"}):
        assert client_for(ann).post("/challenges/", fields).status_code == 400
    assert not Challenge.objects.exists()


def practised(player, game, version=0):
    return play(start(client_for(player), again=game.uuid, version=version), "draw", "resign")


def raced(player):
    give_up(race := running(player, rival := account()), rival)
    return give_up(race, player, moves=2)


def practised_by_another(player, version=0):
    practised(account(), game := won_game(player), version)
    return game


def watched(player):
    game = klondike_game(player)
    client_for(player).post(f"{game.get_absolute_url()}watch-link/", {"link": "on"})
    return play(game, "draw", "resign")


def challenged_before(player):
    close(make(player, game=(game := lost_game(player)).uuid))
    return game


@pytest.mark.parametrize(
    "known",
    [
        lambda player: practised(player, lost_game(player)),
        lambda player: practised(player, won_game(player), version=9),
        lambda player: lost_game(player, origin=Origin.DAILY, day=policy.today()),
        lambda player: lost_game(player, origin=Origin.DAILY, day=policy.today() - timedelta(1)),
        lambda player: attempt(player, make(account()), "draw", "resign"),
        lambda player: practised_by_another(player, version=9),
        practised_by_another,
        raced,
        watched,
        challenged_before,
    ],
)
def test_a_deal_that_someone_could_know_gives_way_to_a_fresh_one(known):
    game = known(ann := account())
    if game.origin != Origin.RACE:
        assert "on a fresh deal" in body(client_for(ann).get(f"{game.get_absolute_url()}result/"))
    challenge = make(ann, game=game.uuid)
    assert (challenge.first_game, challenge.deal.games.count(), results(challenge)) == (None, 0, [])


@pytest.mark.parametrize("first", ["account", "guest"])
def test_on_signing_in_the_attempt_that_finished_first_stands(first):
    challenge, ann, visitor = make(account()), account("ann", password=PASSWORD), guest()
    early, late = (ann, visitor) if first == "account" else (visitor, ann)
    scouted = attempt(late, challenge, "draw", "undo")
    attempt(early, challenge, "resign")
    play(scouted, *MOVES)
    client_for(visitor).post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert [(row["name"], row["status"]) for row in results(challenge)] == [("ann", "lost")]
    assert (ann.totals.get().won, ann.totals.get().practice_won) == (0, 1)


def test_a_guest_who_resigns_unplayed_gets_no_export_and_no_second_attempt():
    challenge, ann = make(account()), account("ann", password=PASSWORD)
    waiting = attempt(ann, challenge, "draw")
    resigned, client = attempt(visitor := guest(), challenge, "resign"), client_for(visitor)
    assert client.get(f"{resigned.get_absolute_url()}export.json").status_code == 403
    client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert play(waiting, "undo", *MOVES).is_practice
    assert start(client, challenge=challenge.code).is_practice
    assert [(row["name"], row["moves"]) for row in results(challenge)] == [("ann", 0)]


def test_a_number_never_changes_and_is_never_given_again():
    challenge = make(account())
    people = [account(is_hidden=True) for _ in range(4)]
    for player in people:
        attempt(player, challenge, "draw", "resign")
    for player in people[1::2]:
        players.delete_player(player_id=player.pk)
    attempt(guest(), challenge, "draw", "resign")
    assert [row["name"] for row in results(challenge)] == ["Player 1", "Player 3", "Player 5"]


def test_a_maker_who_plays_their_own_link_signed_out_has_no_second_attempt():
    ann = account("ann", password=PASSWORD)
    attempt(visitor := guest(), challenge := make(ann, game=lost_game(ann).uuid), *MOVES)
    client_for(visitor).post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert [(row["name"], row["status"]) for row in results(challenge, ann)] == [("ann", "lost")]


def test_live_standings_are_sent_only_when_they_change(client):
    url = (challenge := make(account())).get_absolute_url()
    since = {"since": client.get(url).context["stamp"]}
    assert client.get(url, since).status_code == 204
    attempt(account("bob"), challenge, "draw", "resign")
    assert "bob" in body(client.get(url, since))


def test_limits(settings, monkeypatch):
    settings.RATE_LIMITS = True
    for name, most in {"CHALLENGES_A_PLAYER": 1, "CHALLENGES_AN_ADDRESS": 2}.items():
        monkeypatch.setattr(limits, name, most)
    monkeypatch.setattr(limits, "ATTEMPTS_A_CHALLENGE", 1)
    challenge = make(ann := account())
    assert "Wait for one to close" in body(client_for(ann).post("/challenges/"))
    make(account())
    assert "from your address" in body(client_for(account()).post("/challenges/"))
    attempt(ann, challenge)
    assert "is full" in body(client_for(guest()).post("/games/", {"challenge": challenge.code}))


def test_bans_hiding_signing_in_and_deletion():
    challenge = make(maker := guest())
    attempt(maker, challenge, *MOVES)
    attempt(account("shy", is_hidden=True), challenge, "draw", "resign")
    attempt(account("cheat"), challenge, *MOVES)
    Player.objects.filter(username="cheat").update(is_active=False)
    ann, client = account("ann", password=PASSWORD), client_for(maker)
    client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert Challenge.objects.get().maker == ann
    assert [row["name"] for row in results(challenge)] == ["ann", "Player 2"]
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert [row["name"] for row in results(challenge)] == ["Player 2"]
    assert client.get(challenge.get_absolute_url()).status_code == 200


def test_staff_find_it_in_the_admin():
    challenge = make(account("ann"))
    game = attempt(guest(), challenge, "draw", "resign")
    staff = client_for(account(is_staff=True))
    for term in ("ann", f"https://site.test{challenge.get_absolute_url()}"):
        assert challenge.code in body(staff.get("/admin/games/challenge/", {"q": term}))
    page = f"/admin/games/challenge/{challenge.pk}/change/"
    assert str(game.uuid) in body(staff.get(page))
