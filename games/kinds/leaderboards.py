"""Which leaderboard a visitor asks for, and which ones a game counts on."""

from collections.abc import Container, Iterator
from datetime import date

from games import policy
from games.kinds import KINDS, variant_of
from games.kinds.base import Variant
from games.kinds.measures import ON_A_NUMBER, on_one_deal
from games.kinds.ranking import Leaderboard, Measure, Period, running_periods
from games.models import Game, Origin, Player


def leaderboard(
    kind: str,
    variant: Variant | None,
    measure: Measure,
    *,
    period: Period,
    day: date,
    with_assisted: bool,
    origin: str,
) -> Leaderboard:
    """A variant's board, or with none the whole game's.

    It leaves out the choices, such as the period, that the measure doesn't have.
    """
    subject = kind + (f":{variant.id}" if variant else "") + (f":{origin}" * measure.is_average)
    period = period if measure.has_periods else Period.ALL
    return Leaderboard(subject, measure, period, day, with_assisted and not measure.is_average)


def daily_leaderboard(variant: Variant, day: date) -> Leaderboard:
    return Leaderboard(f"{variant.kind}:{variant.id}:{day}", on_one_deal(KINDS[variant.kind]))


def number_leaderboard(variant: Variant, number: int, *, with_assisted: bool) -> Leaderboard:
    subject = f"{variant.kind}:{variant.id}:{number}"
    return Leaderboard(subject, ON_A_NUMBER, with_assisted=with_assisted)


def counting(player: Player, game: Game, already_on: Container[str] = ()) -> Iterator[Leaderboard]:
    """The boards that a finished game counts on.

    One that spans variants takes only the player's first game of each.
    """
    variant = variant_of(game)
    if game.origin == Origin.DAILY and game.deal.day and policy.may_rank_daily(player, game):
        yield daily_leaderboard(variant, game.deal.day)
    if game.origin == Origin.NUMBERED and game.deal.number and ON_A_NUMBER.takes(game):
        for with_assisted in (True,) if game.assisted else (False, True):
            yield number_leaderboard(variant, game.deal.number, with_assisted=with_assisted)
    if not policy.is_ordinary(game):
        return
    own = list(_taking(game, variant, variant.measures))
    begun = {board.with_assisted for board in own if board.id in already_on}
    spanning = _taking(game, None, KINDS[game.kind].measures)
    yield from (board for board in spanning if board.with_assisted not in begun)
    yield from own


def _taking(
    game: Game, variant: Variant | None, measures: tuple[Measure, ...]
) -> Iterator[Leaderboard]:
    assert game.finished_at is not None
    day = policy.day_of(game.finished_at)
    for measure in (measure for measure in measures if measure.takes(game)):
        scopes = (True,) if game.assisted or measure.is_average else (False, True)
        for period in running_periods(day) if measure.has_periods else [Period.ALL]:
            for with_assisted in scopes:
                yield leaderboard(
                    game.kind,
                    variant,
                    measure,
                    period=period,
                    day=day,
                    with_assisted=with_assisted,
                    origin=game.origin,
                )
