import json

import pytest
from openskill.models import PlackettLuce

from games import limits
from games.deals import spares
from games.models import Player, Race, RatingChange
from games.moderation.services import moderation
from games.races.services import ending
from games.races.services import rooms as races
from tests.factories import PASSWORD, account, client_for, guest, play
from tests.positions import easy_deal
from tests.racing import (
    COUNTDOWN,
    game_of,
    give_up,
    let_pass,
    paired,
    places,
    running,
    stock_easy_deals,
    win,
)
from tests.site.helpers import body


@pytest.fixture
def pair(_database):
    stock_easy_deals()
    return account("ann"), account("bob", password=PASSWORD)


def results(race):
    return body(client_for(None).get(race.get_absolute_url()))


def beats(winner, loser, moves=12):
    race = paired(winner, loser)
    give_up(race, winner, moves)
    give_up(race, loser)
    return Race.objects.get(pk=race.pk)


def test_a_rated_race_moves_both_ratings_once_as_openskill_says(pair):
    race = beats(*pair)
    ending.catch_up(race.pk)
    model = PlackettLuce()
    expected = model.rate([[model.rating()], [model.rating()]], ranks=[1, 2])
    for player, (skill,) in zip(pair, expected, strict=True):
        rating = player.ratings.get(mode="draw1")
        assert (rating.mu, rating.sigma, rating.races) == (skill.mu, skill.sigma, 1)
    up, down = (player.rating_changes.get().change for player in pair)
    assert up == -down > 0
    assert f"+{up}" in results(race)
    assert "Not rated" not in results(race)


def test_a_race_by_link_or_with_a_guest_is_not_rated(pair):
    private = running(*pair)
    for player, moves in zip(pair, (12, 0), strict=True):
        give_up(private, player, moves)
    assert "Not rated. Only a quick race" in results(private)
    assert "Not rated. One of its players was a guest" in results(beats(pair[0], guest()))
    assert not RatingChange.objects.exists()


@pytest.mark.parametrize(
    ("addresses", "has_limits", "is_rated"),
    [
        (["192.0.2.1", "192.0.2.2"], True, True),
        (["192.0.2.1", "192.0.2.1"], True, False),
        (["2001:db8::1", "2001:db8::2"], True, False),
        (["192.0.2.1", "192.0.2.1"], False, True),
    ],
)
def test_it_takes_two_addresses_unless_the_limits_are_off(
    pair, settings, addresses, has_limits, is_rated
):
    settings.RATE_LIMITS = has_limits
    for player, address in zip(pair, addresses, strict=True):
        client_for(player, REMOTE_ADDR=address).post("/races/quick/", {"draw": 1})
    race = let_pass(Race.objects.get(), COUNTDOWN)
    give_up(race, pair[0], moves=12)
    give_up(race, pair[1])
    assert RatingChange.objects.exists() == is_rated
    assert ("at the same network address" in results(race)) != is_rated


@pytest.mark.parametrize(("moves", "is_rated"), [(0, False), (9, False), (10, True)])
def test_the_winner_must_make_ten_moves(pair, moves, is_rated):
    race = paired(*pair)
    play(game_of(race, pair[1]), *["draw"] * 12)
    races.leave(race_id=race.pk, player=pair[1])
    give_up(race, pair[0], moves)
    assert places(race) == [1, 2]
    assert RatingChange.objects.exists() == is_rated
    assert ("fewer than ten moves" in results(race)) != is_rated


def test_a_race_on_a_stand_in_deal_says_so(pair, monkeypatch):
    monkeypatch.setattr(spares, "take", lambda *arguments: None)
    race = paired(*pair)
    for player in pair:
        play(game_of(race, player), *["draw"] * 10, "resign")
    assert "Not rated. The solver had no deal ready" in results(race)


def ban(player):
    moderation.set_banned(moderator=account(is_staff=True), player=player, banned=True)


def delete(player):
    client_for(player).post("/accounts/delete/", {"password": PASSWORD})
    assert not Player.objects.filter(pk=player.pk).exists()


@pytest.mark.parametrize("remove", [ban, delete])
@pytest.mark.parametrize("moves", [30, None], ids=["ahead", "having won"])
def test_a_banned_or_deleted_racer_is_last_and_the_other_gains_in_full(pair, remove, moves):
    ann, bob = pair
    beats(bob, account())
    model, skill = PlackettLuce(), bob.ratings.get()
    (expected,), _ = model.rate([[model.rating()], [model.rating(skill.mu, skill.sigma)]])
    race = paired(ann, bob)
    play(game_of(race, bob), *easy_deal()[1][:moves])
    remove(bob)
    give_up(race, ann, moves=10)
    assert places(race) == [1, 2]
    assert ann.ratings.get().mu == expected.mu
    page = results(race)
    assert "Left" in page.split() and "data-rank" not in page and "Rated race" in page


def test_a_race_with_nobody_left_moves_no_rating(pair):
    race = paired(*pair)
    play(game_of(race, pair[1]), *easy_deal()[1][:30])
    races.leave(race_id=race.pk, player=pair[0])
    ban(pair[1])
    assert "Not rated. Both of its players left" in results(race)
    assert not RatingChange.objects.exists()


def test_leaving_is_last_place_however_far_ahead(pair):
    race = paired(*pair)
    play(game_of(race, pair[0]), *easy_deal()[1][:30])
    races.leave(race_id=race.pk, player=pair[0])
    races.leave(race_id=race.pk, player=pair[1])
    assert places(race) == [2, 1]


def test_a_win_too_fast_to_trust_moves_no_rating(pair, settings):
    settings.RATE_LIMITS = True
    race = paired(*pair)
    assert win(race, pair[0]).standing == "held"
    give_up(race, pair[1])
    assert not RatingChange.objects.exists()
    assert "held for its speed" in results(race)


def test_a_loser_cannot_cancel_the_rating_by_finishing_too_fast(pair, settings):
    race = paired(*pair)
    win(race, pair[0])
    settings.RATE_LIMITS = True
    assert win(race, pair[1]).standing == "held"
    assert RatingChange.objects.count() == 2


def test_provisional_for_five_races_and_rated_together_ten_times_a_day(pair):
    def is_listed():
        return "/players/ann/" in body(client_for(None).get("/races/ratings/?draw=1"))

    found = [(beats(*pair).rated, is_listed()) for _ in range(limits.RATED_TOGETHER_A_DAY + 1)]
    assert found == [(True, False)] * 4 + [(True, True)] * 6 + [(False, True)]
    assert "already had ten rated races" in results(Race.objects.latest("pk"))
    assert beats(pair[0], account()).rated
    assert "/players/ann/" not in body(client_for(None).get("/races/ratings/?draw=3"))
    Player.objects.filter(username="ann").update(is_hidden=True)
    assert not is_listed()


def test_a_players_page_and_download_hold_their_races(pair):
    played = [beats(*pair), beats(*pair), beats(*pair[::-1])]
    private = running(*pair)
    for player in pair:
        give_up(private, player)
    page = body(client_for(pair[1]).get("/players/ann/"))
    assert all(race.code in page for race in played)
    assert str(pair[0].ratings.get().points) in page
    assert private.code not in body(client_for(None).get("/players/ann/"))
    races = json.loads(body(client_for(pair[0]).get("/accounts/games.json")))["races"]
    assert [race["place"] for race in races] == [1, 1, 2, 1]
    assert [bool(race["rating"]) for race in races] == [True, True, True, False]
