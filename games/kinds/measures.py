"""The measures that any shuffled game can rank by."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from games.kinds.base import Kind
from games.kinds.ranking import Measure, best_game, count_wins, win_rate
from games.kinds.results import order, result_of
from games.models import Game


def is_dealt_to_an_account(game: Game) -> bool:
    return game.signed_in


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
        "Ties go to fewer moves."
    ),
    ("time", "moves", "score"),
    best_game(lambda game: (game.seconds, game.moves, -game.score)),
)
FEWEST_MOVES = Measure(
    "moves",
    _("Fewest moves"),
    _(
        "Each player’s shortest win. Every step counts, undos, redos and automatic moves too. "
        "Ties go to the faster."
    ),
    ("moves", "time", "score"),
    best_game(lambda game: (game.moves, game.seconds, -game.score)),
)
ON_A_NUMBER = Measure(
    "number",
    _("Fewest moves on this deal"),
    _(
        "Only a player’s first game on the number counts. Every step is a move, undos and "
        "automatic moves too. Ties go to the faster."
    ),
    ("moves", "time"),
    FEWEST_MOVES.fold,
    has_periods=False,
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
    takes=is_dealt_to_an_account,
    is_average=True,
)
_ONE_DEAL = Measure(
    "daily",
    _("Daily deal"),
    _(
        "Wins come first: unassisted, then fewest moves, then total time. Losses follow: "
        "unassisted, then most cards up, fewest face down and fewest moves."
    ),
    ("result", "moves", "time"),
    best_game(lambda game: order(result_of(game))),
)
_ONE_OPEN_DEAL = replace(
    _ONE_DEAL,
    explanation=_(
        "Wins come first: unassisted, then fewest moves, then total time. Losses follow: "
        "unassisted, then most cards up and fewest moves."
    ),
)


def on_one_deal(kind: Kind) -> Measure:
    """What ranks the attempts at a daily deal or a challenge."""
    return _ONE_DEAL if kind.hides_cards else _ONE_OPEN_DEAL
