"""Pages of a leaderboard, and one player's rank on it."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from games.kinds.leaderboards import counting
from games.kinds.ranking import Leaderboard
from games.models import Entry, Game, Player

PAGE_SIZE = 25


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


def page_of(board: Leaderboard, *, page: int, viewer: Player | None) -> LeaderboardPage:
    start = (page - 1) * PAGE_SIZE
    # The page is picked from the index alone, so the rows before it cost no joins.
    chosen = _ranked(board.id).order_by(*Entry.ORDER).values("pk")[start : start + PAGE_SIZE + 1]
    entries = list(_detailed().filter(pk__in=chosen).order_by(*Entry.ORDER))
    rows = [Row(start + offset, entry) for offset, entry in enumerate(entries[:PAGE_SIZE], 1)]
    own = _detailed().filter(board=board.id, player=viewer).first() if viewer else None
    return LeaderboardPage(
        board,
        rows,
        page,
        has_next=len(entries) > PAGE_SIZE,
        own=Row(rank_of(own), own) if own and own.first is not None else None,
        own_deals=own.deals if own and own.first is None else 0,
    )


def rank_of(entry: Entry) -> int:
    ahead = Q(player_id__lt=entry.player_id)
    for field in reversed(Entry.ORDER[:-1]):
        value = getattr(entry, field)
        ahead = Q(**{f"{field}__lt": value}) | (Q(**{field: value}) & ahead)
    return _ranked(entry.board).filter(ahead, first__lte=entry.first).count() + 1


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


def _ranked(board_id: str) -> QuerySet[Entry]:
    return Entry.objects.filter(board=board_id, first__isnull=False)


def _detailed() -> QuerySet[Entry]:
    entries = Entry.objects.select_related("player", "game__deal")
    return entries.defer("game__snapshot", "game__deal__setup", "player__preferences")
