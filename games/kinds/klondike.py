from collections.abc import Container, Iterator
from datetime import date

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.contract import Json
from engine.klondike import RULES
from games import policy
from games.kinds.base import Kind
from games.kinds.ranking import (
    Board,
    Measure,
    Period,
    best_game,
    count_wins,
    running_periods,
    scopes,
    shared_deal_key,
    win_rate,
)
from games.models import Game, Origin, Player

BEST_SCORE = Measure(
    "score",
    _("Best score"),
    _("Each player’s highest-scoring win. Ties go to the faster, then to fewer moves."),
    ("score", "time", "moves"),
    best_game(lambda game: (-game.score, game.seconds, game.moves)),
)
FASTEST = Measure(
    "time",
    _("Fastest win"),
    _(
        "From the first move to the last on the server’s clock, with no pause. "
        "Ties go to fewer moves, then to the higher score."
    ),
    ("time", "moves", "score"),
    best_game(lambda game: (game.seconds, game.moves, -game.score)),
)
FEWEST_MOVES = Measure(
    "moves",
    _("Fewest moves"),
    _(
        "Each player’s shortest win. Draws, undos, redos and automatic moves all count. "
        "Ties go to the faster, then to the higher score."
    ),
    ("moves", "time", "score"),
    best_game(lambda game: (game.moves, game.seconds, -game.score)),
)
MOST_WINS = Measure("wins", _("Most wins"), _("Games won in the period."), ("wins",), count_wins)
WIN_RATE = Measure(
    "rate",
    _("Win rate"),
    _(
        "Unassisted wins over all the deals dealt while signed in, touched or not, from 10 deals. "
        "The rating is the lowest rate that those results support (Wilson’s bound, at 95 in 100), "
        "so a long record beats a lucky streak. Ties go to more deals."
    ),
    ("rating", "rate", "deals"),
    win_rate,
)
DAILY = Measure(
    "daily",
    _("Daily deal"),
    _(
        "Wins come first: unassisted, then fewest moves, then total time. Losses follow: "
        "unassisted, then most cards on the foundations, fewest face down and fewest moves."
    ),
    ("result", "moves", "time"),
    best_game(shared_deal_key),
)
WIN_MEASURES = (BEST_SCORE, FASTEST, FEWEST_MOVES, MOST_WINS)


def mode_of(draw: int) -> str:
    return f"draw{draw}"


def win_board(mode: str, measure: Measure, period: Period, day: date, assisted: bool) -> Board:
    return Board(f"klondike:{mode}", measure, period, day, assisted)


def rate_board(mode: str, origin: str, period: Period, day: date) -> Board:
    return Board(f"klondike:{mode}:{origin}", WIN_RATE, period, day)


def daily_board(mode: str, day: date) -> Board:
    return Board(f"klondike:{mode}:{day}", DAILY)


def _boards(player: Player, game: Game, already_on: Container[str]) -> Iterator[Board]:
    assert game.finished_at is not None
    day = policy.day_of(game.finished_at)
    if game.origin == Origin.DAILY:
        if game.deal.day and policy.may_rank_daily(player, game):
            yield daily_board(game.mode, game.deal.day)
        return
    for period in running_periods(day):
        if game.is_won and policy.may_rank(game):
            for assisted in scopes(game):
                yield from (win_board(game.mode, m, period, day, assisted) for m in WIN_MEASURES)
        if game.signed_in and not game.is_practice:
            yield rate_board(game.mode, game.origin, period, day)


def _progress(view: Json) -> tuple[int, int]:
    return sum(view["foundations"].values()), sum(column["hidden"] for column in view["tableau"])


KIND = Kind(
    id=RULES.kind,
    name=_("Klondike"),
    modes=lambda: {mode_of(1): gettext("Draw 1"), mode_of(3): gettext("Draw 3")},
    boards=_boards,
    top_pace=8,
    progress=_progress,
)
