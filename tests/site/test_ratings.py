import json

import pytest
from openskill.models import PlackettLuce

from games import limits
from games.models import Player, Race, RatingChange
from games.services import race_end, races
from tests.factories import account, client_for, guest, play
from tests.positions import easy_deal
from tests.racing import game_of, give_up, paired, places, running, stock_easy_deals, win
from tests.site.helpers import body


@pytest.fixture
def pair(_database):
    stock_easy_deals()
    return account("ann"), account("bob")


def beats(winner, loser):
    race = paired(winner, loser)
    give_up(race, winner, moves=12)
    give_up(race, loser)
    return Race.objects.get(pk=race.pk)


def test_a_rated_race_moves_both_ratings_once_as_openskill_says(pair):
    race = beats(*pair)
    race_end.look(race.pk)
    model = PlackettLuce()
    expected = model.rate([[model.rating()], [model.rating()]], ranks=[1, 2])
    for player, (skill,) in zip(pair, expected, strict=True):
        rating = player.ratings.get(mode="draw1")
        assert (rating.mu, rating.sigma, rating.races) == (skill.mu, skill.sigma, 1)
    up, down = (player.rating_changes.get().change for player in pair)
    assert up == -down > 0
    assert f"+{up}" in body(client_for(None).get(race.get_absolute_url()))


def test_a_race_by_link_or_with_a_guest_is_not_rated(pair):
    assert not running(*pair).rated
    assert not beats(pair[0], guest()).rated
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
