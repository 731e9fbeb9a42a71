"""Keeps each player's totals and leaderboard entries in step with their finished games."""

from collections.abc import Container
from contextlib import suppress
from datetime import date, timedelta
from typing import TypeVar

from django.db import models, transaction
from django.db.models import QuerySet

from engine.contract import Verdict
from games import policy
from games.database import batches, store
from games.kinds import variant_of
from games.kinds.leaderboards import counting
from games.kinds.ranking import is_ranked_win
from games.models import DailyTotals, DayTotals, Entry, Game, Origin, Player, Totals
from games.stats.services import recounts
from games.stats.services.recounts import Change

M = TypeVar("M", bound=models.Model)


def count(player: Player, game: Game) -> list[str]:
    """Adds a game that just ended. Returns the personal records that it set."""
    assert game.finished_at is not None
    ledger, where = _Ledger(player), {"kind": game.kind, "mode": game.mode}
    for totals in player.totals.filter(**where):
        ledger.totals[game.kind, game.mode] = totals
    for day in player.days.filter(**where, day=policy.day_of(game.finished_at)):
        ledger.days[game.kind, game.mode, day.day] = day
    if game.deal.day:
        ledger.daily = list(DailyTotals.objects.filter(player=player))
    if policy.is_public(player):
        boards = [board.id for board in counting(player, game)]
        ledger.entries = {entry.board: entry for entry in player.entries.filter(board__in=boards)}
    records = ledger.add(game)
    ledger.save()
    recounts.note(game, Change.FINISHED)
    return records


def rebuild(player_id: int) -> None:
    """Recounts all of a player's games, after anything that changes how past ones count.

    It takes the lock in short spells, so call it outside any transaction.
    """
    with suppress(recounts.Superseded):
        claim = recounts.Claim(player_id)
        ledger, counted = _Ledger(claim.player), 0
        games = claim.player.games.select_related("deal").defer("snapshot", "deal__setup")
        _count_as_claimed(ledger, games, claim)
        while True:
            for change, game_id in claim.changes()[counted:]:
                for game in games.filter(pk=game_id):
                    _catch_up(ledger, game, change, claim)
                counted += 1
            sums = {
                Totals: ledger.totals.values(),
                DayTotals: ledger.days.values(),
                DailyTotals: ledger.daily,
                Entry: ledger.entries.values(),
            }
            if claim.store(sums, counted):
                return


def _count_as_claimed(ledger: "_Ledger", games: QuerySet[Game], claim: recounts.Claim) -> None:
    """Counts the games that had finished at the claim, as they were then."""
    left = finished = games.filter(finished_at__isnull=False).order_by("finished_at", "id")

    def count_some() -> bool:
        nonlocal left
        batch = list(left[: batches.GAMES])
        # Read after the games, so that it holds whatever they show of later events.
        changes = set(claim.changes())
        for game in batch:
            if (Change.FINISHED, game.pk) not in changes:
                ledger.add(_before_verdict(game, changes))
        if len(batch) < batches.GAMES:
            return False
        at, last = batch[-1].finished_at, batch[-1].pk
        left = finished.filter(finished_at__gte=at).exclude(finished_at=at, id__lte=last)
        return True

    batches.repeat(count_some)


def _catch_up(ledger: "_Ledger", game: Game, change: str, claim: recounts.Claim) -> None:
    if change == Change.FINISHED:
        ledger.add(_before_verdict(game, claim.changes()))
    elif not game.is_practice:
        ledger.totals[game.kind, game.mode].winnable += 1


def _before_verdict(game: Game, changes: Container[tuple[str, int]]) -> Game:
    """The game without its verdict, if that is among the changes and so is counted there."""
    if (Change.FOUND_WINNABLE, game.pk) in changes:
        game.deal_verdict = Game.VERDICT_PENDING
    return game


@transaction.atomic
def settle_deal_verdict(game: Game, verdict: Verdict) -> None:
    """Keeps the solver's verdict on a lost game's deal, unless one was already certain."""
    store.lock_player(game.player_id)
    unsettled = Game.objects.filter(
        pk=game.pk,
        player_id=game.player_id,
        deal_verdict__in=[Game.VERDICT_PENDING, Verdict.UNKNOWN],
    )
    if unsettled.update(deal_verdict=verdict) and verdict == Verdict.SOLVABLE:
        totals = Totals.objects.filter(player_id=game.player_id, kind=game.kind, mode=game.mode)
        totals.update(winnable=models.F("winnable") + 1)
        recounts.note(game, Change.FOUND_WINNABLE)


class _Ledger:
    """One player's sums, in memory. A finish and a rebuild count through the same code."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.totals: dict[tuple[str, str], Totals] = {}
        self.days: dict[tuple[str, str, date], DayTotals] = {}
        self.daily: list[DailyTotals] = []
        self.entries: dict[str, Entry] = {}
        self._changed: set[str] = set()

    def add(self, game: Game) -> list[str]:
        if game.is_training:
            return []
        if policy.is_public(self.player):
            self._rank(game)
        if game.deal.day:
            self.daily = self.daily or [DailyTotals(player=self.player)]
            _add_to_dailies(self.daily[0], game, game.deal.day)
        if game.started_at is None:
            return []
        key = game.kind, game.mode
        if key not in self.totals:
            lowest = variant_of(game).scores.start
            self.totals[key] = Totals(
                player=self.player, kind=game.kind, mode=game.mode, best_score=lowest
            )
        totals = self.totals[key]
        if game.is_practice:
            totals.practice_played += 1
            totals.practice_won += game.is_won
            return []
        records = _records(totals, game)
        _add_to_totals(totals, game)
        self._add_to_day(game)
        return records

    def save(self) -> None:
        _save_all(Totals, list(self.totals.values()))
        _save_all(DayTotals, list(self.days.values()))
        _save_all(DailyTotals, self.daily)
        _save_all(Entry, [self.entries[board] for board in sorted(self._changed)])

    def _add_to_day(self, game: Game) -> None:
        assert game.finished_at is not None
        day = policy.day_of(game.finished_at)
        key = game.kind, game.mode, day
        if key not in self.days:
            self.days[key] = DayTotals(player=self.player, kind=game.kind, mode=game.mode, day=day)
        self.days[key].played += 1
        self.days[key].won += game.is_won

    def _rank(self, game: Game) -> None:
        assert game.finished_at is not None
        for board in list(counting(self.player, game, self.entries)):
            name = board.id
            entry = self.entries.get(name) or Entry(
                board=name, player=self.player, expires=board.expires
            )
            if board.measure.fold(entry, game):
                entry.reached_at = game.finished_at
                self.entries[name] = entry
                self._changed.add(name)


def _records(totals: Totals, game: Game) -> list[str]:
    if not game.is_won or not policy.may_set_records(game):
        return []
    if totals.best_seconds is None or totals.fewest_moves is None:
        return ["first"]
    beaten = {
        "score": game.score > totals.best_score,
        "time": game.playing_seconds < totals.best_seconds,
        "moves": game.moves < totals.fewest_moves,
        "streak": totals.streak == totals.best_streak,
    }
    return [record for record, is_beaten in beaten.items() if is_beaten]


def _add_to_totals(totals: Totals, game: Game) -> None:
    totals.played += 1
    totals.winnable += game.deal_verdict == Verdict.SOLVABLE
    if policy.may_set_records(game):
        totals.best_score = max(totals.best_score, game.score)
    totals.score_sum += game.score
    band = str(variant_of(game).band_of(game.score))
    totals.score_bands[band] = totals.score_bands.get(band, 0) + 1
    totals.seconds_played += game.playing_seconds
    if not game.is_won:
        totals.streak = 0
        return
    totals.won += 1
    totals.won_unassisted += not game.assisted
    if not policy.may_set_records(game):
        totals.won_in_doubt += 1
        return
    totals.streak += 1
    totals.best_streak = max(totals.best_streak, totals.streak)
    totals.winning_seconds += game.playing_seconds
    totals.winning_moves += game.moves
    if totals.best_seconds is None or game.playing_seconds < totals.best_seconds:
        totals.best_seconds = game.playing_seconds
    if totals.fewest_moves is None or game.moves < totals.fewest_moves:
        totals.fewest_moves = game.moves


def _add_to_dailies(daily: DailyTotals, game: Game, day: date) -> None:
    """Any win of a day's deal counts for its month, and the one attempt's for the streak too."""
    if game.is_won and policy.may_set_records(game):
        daily.months[day.replace(day=1).isoformat()] = sorted({*daily.days_won(day), day.day})
    if game.origin != Origin.DAILY or game.is_late:
        return
    daily.tried = daily.tried + 1 if day == daily.last_tried else 1
    daily.last_tried = day
    if is_ranked_win(game) and day > (daily.last_won or date.min):
        daily.streak = daily.streak + 1 if daily.last_won == day - timedelta(1) else 1
        daily.best_streak = max(daily.best_streak, daily.streak)
        daily.last_won = day


def _save_all(model: type[M], rows: list[M]) -> None:
    """Inserts the new rows and overwrites the others, many to a statement."""
    fields = [field.name for field in model._meta.fields if not field.primary_key]
    model._default_manager.bulk_create(
        rows, batch_size=500, update_conflicts=True, unique_fields=["pk"], update_fields=fields
    )
