"""Gives a closed round's points."""

from games import policy, push
from games.events.selectors.state import games_of
from games.kinds.results import Result, order, places, result_of
from games.models import Game, Round, Score

POINTS_FOR_A_WIN = 3


def record(round: Round) -> None:
    """Scores each entrant who made a move. The round's games have all ended."""
    counted = round.event.entrants.filter(is_removed=False, player__is_active=True)
    entrants = dict(counted.values_list("player", "pk"))
    games = games_of(round).filter(player__in=entrants, total_moves__gt=0).defer("snapshot")
    scores = [
        Score(round=round, entrant_id=entrants[game.player_id], game=game, result=result_of(game))
        for game in games
    ]
    _rank(round, scores)
    Score.objects.bulk_create(scores)


def rank_again(game: Game) -> None:
    """Works out the points of a game's round afresh, if it has one, once staff have judged it."""
    if round := Round.objects.filter(scores__game=game).select_related("event").first():
        locked = round.scores.select_for_update(of=["self"]).order_by("pk")
        scores = list(locked.select_related("game").defer("game__snapshot"))
        _rank(round, scores)
        Score.objects.bulk_update(scores, ["place", "points", "is_win"])
        push.event_changed(round.event_id)


def _rank(round: Round, scores: list[Score]) -> None:
    """1 point for playing, 1 more for each player placed below, and 3 more for a win."""
    ranked = [each for each in scores if each.game is None or policy.may_score(each.game)]
    results = [Result(*each.result) for each in ranked]
    ranks = places([order(result, by_time=round.event.is_live) for result in results])
    for score in scores:
        score.place, score.points, score.is_win = None, 0, False
    for score, result, place in zip(ranked, results, ranks, strict=True):
        below = sum(other > place for other in ranks)
        score.place, score.is_win = place, result.is_won
        score.points = 1 + below + POINTS_FOR_A_WIN * result.is_won
