"""Pages of a leaderboard, and one player's rank on it."""

from dataclasses import dataclass

from django.db import connection
from django.db.models import Q, QuerySet

from games.kinds.leaderboards import counting
from games.kinds.ranking import Leaderboard
from games.models import Entry, Game, Player

PAGE_SIZE = 25
SHOWN = (
    *("board", "first", "second", "third", "reached_at", "wins", "deals", "points"),
    *("player__username", "player__is_bot", "game__deal__day", "game__deal__sealed_until"),
    *("game__uuid", "game__player", "game__status", "game__assisted"),
    *("game__score", "game__moves", "game__seconds", "game__home"),
)
"""What a row needs. Whole games would take longer to read than the rest of the page."""

_AHEAD = """
    SELECT count(*) FROM games_entry WHERE board = %s AND first IS NOT NULL
    AND (first, second, third, reached_at, player_id) < (%s, %s, %s, %s, %s)
"""
"""In `Entry.ORDER`. As one comparison it is a range of the index, which the ORM can't write."""


@dataclass(frozen=True)
class Row:
    rank: int
    entry: Entry

    @property
    def rating(self) -> float:
        return abs(self.entry.first or 0)

    @property
    def mean(self) -> float:
        return self.entry.points / self.entry.deals


@dataclass(frozen=True)
class LeaderboardPage:
    leaderboard: Leaderboard
    rows: list[Row]
    number: int
    has_next: bool
    own: Row | None
    """The visitor's row, wherever it is."""
    own_deals: int
    """The visitor's deals so far, on a board that they don't yet qualify for."""

    @property
    def own_is_off_page(self) -> bool:
        return self.own is not None and self.own.rank not in [row.rank for row in self.rows]


def page_of(
    board: Leaderboard, *, page: int, viewer: Player | None, among: list[int] | None = None
) -> LeaderboardPage:
    """With `among`, the board has only the players with those ids."""
    start = (page - 1) * PAGE_SIZE
    # The page is picked from the index alone, so the rows before it cost no joins.
    everyone = _ranked(board.id).order_by(*Entry.ORDER).values_list("pk", flat=True)
    few = [] if among is None else _in_order(board, among)
    chosen = everyone if among is None else few
    ids = list(chosen[start : start + PAGE_SIZE + 1])
    ranks = {pk: rank for rank, pk in enumerate(ids[:PAGE_SIZE], start + 1)}
    wanted = Q(pk__in=ranks) | Q(board=board.id, player=viewer) if viewer else Q(pk__in=ranks)
    found = Entry.objects.filter(wanted).select_related("player", "game__deal").only(*SHOWN)
    entries = {entry.pk: entry for entry in found}
    rows = [Row(rank, entries[pk]) for pk, rank in ranks.items() if pk in entries]
    own = next((each for each in entries.values() if viewer and each.player_id == viewer.pk), None)
    ranks |= {pk: rank for rank, pk in enumerate(few, 1)}
    return LeaderboardPage(
        board,
        rows,
        page,
        has_next=len(ids) > PAGE_SIZE,
        own=Row(ranks.get(own.pk) or rank_of(own), own) if own and own.first is not None else None,
        own_deals=own.deals if own and own.first is None else 0,
    )


def rank_of(entry: Entry) -> int:
    reached_at = connection.ops.adapt_datetimefield_value(entry.reached_at)
    key = entry.first, entry.second, entry.third, reached_at, entry.player_id
    with connection.cursor() as cursor:
        cursor.execute(_AHEAD, [entry.board, *key])
        return int(cursor.fetchone()[0]) + 1


def count_ranked(board: Leaderboard) -> int:
    return _ranked(board.id).count()


def ranks_earned(game: Game) -> list[tuple[Leaderboard, int]]:
    """For each measure that this game counts in for its player, the most notable rank."""
    boards = counting(game.player, game)
    by_id = {board.id: board for board in boards if board.with_assisted <= game.assisted}
    entries = Entry.objects.filter(player=game.player, board__in=by_id, first__isnull=False)
    earned = [
        (by_id[entry.board], rank_of(entry))
        for entry in entries
        if entry.game_id == game.pk or (entry.game_id is None and game.is_won)
    ]
    best: dict[str, tuple[Leaderboard, int]] = {}
    order = list(by_id)
    # The best rank; between equal ranks, the longest period, which comes last.
    for board, rank in sorted(earned, key=lambda pair: (pair[1], -order.index(pair[0].id))):
        best.setdefault(board.measure.id, (board, rank))
    return sorted(best.values(), key=lambda pair: (pair[1], pair[0].measure.id))


def _in_order(board: Leaderboard, player_ids: list[int]) -> list[int]:
    """The ids of the players' entries. To sort them, the database might walk the whole board."""
    found = _ranked(board.id).filter(player__in=player_ids).values_list(*Entry.ORDER, "pk")
    return [row[-1] for row in sorted(found)]


def _ranked(board_id: str) -> QuerySet[Entry]:
    return Entry.objects.filter(board=board_id, first__isnull=False)
