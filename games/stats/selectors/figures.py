"""A player's figures, read from their totals."""

from dataclasses import dataclass
from datetime import date, timedelta

from games import policy
from games.kinds import variant_of
from games.kinds.base import Kind, Variant
from games.models import Game, Player, Totals

ACTIVITY_DAYS = 28
TREND_POINTS = 24


@dataclass(frozen=True)
class Tally:
    day: date
    played: int
    won: int

    @property
    def rate(self) -> float:
        return self.won / self.played if self.played else 0


@dataclass(frozen=True)
class VariantStats:
    variant: Variant
    totals: Totals
    days: list[Tally]

    @property
    def average_score(self) -> int | None:
        return round(self.totals.score_sum / self.totals.played) if self.totals.played else None

    @property
    def average_seconds(self) -> float | None:
        return self.totals.winning_seconds / self._sure_wins if self._sure_wins else None

    @property
    def average_moves(self) -> int | None:
        return round(self.totals.winning_moves / self._sure_wins) if self._sure_wins else None

    @property
    def _sure_wins(self) -> int:
        return self.totals.won - self.totals.won_in_doubt

    def trend(self) -> list[Tally]:
        """All the games up to each of a few days spread over the player's history."""
        running, played, won = [], 0, 0
        for tally in self.days:
            played, won = played + tally.played, won + tally.won
            running.append(Tally(tally.day, played, won))
        if len(running) <= TREND_POINTS:
            return running
        return [running[n * (len(running) - 1) // (TREND_POINTS - 1)] for n in range(TREND_POINTS)]

    def activity(self) -> list[Tally]:
        known = {tally.day: tally for tally in self.days[-ACTIVITY_DAYS:]}
        days = [policy.today() - timedelta(back) for back in reversed(range(ACTIVITY_DAYS))]
        return [known.get(day, Tally(day, 0, 0)) for day in days]

    def score_spread(self) -> list[tuple[int, int]]:
        """The lowest score of each band, with its number of games."""
        lowest = self.variant.scores[:: self.variant.band_width]
        return [(low, self.totals.score_bands.get(str(band), 0)) for band, low in enumerate(lowest)]


@dataclass(frozen=True)
class KindStats:
    kind: Kind
    by_variant: list[tuple[Variant, Totals]]
    """Those that the player has played."""
    shown: VariantStats | None
    """In a shuffled game, the variant that is shown in full."""

    @property
    def choices(self) -> list[tuple[str, object]]:
        return [(variant.id, variant.name) for variant in self.kind.variants]

    @property
    def won(self) -> list[tuple[Variant, Totals]]:
        return [(variant, totals) for variant, totals in self.by_variant if totals.fewest_moves]

    @property
    def ranked_variants(self) -> int:
        return sum(bool(variant.measures) for variant in self.kind.variants)

    @property
    def practice_played(self) -> int:
        return sum(totals.practice_played for _, totals in self.by_variant)


def totals_by_variant(player: Player | None, kind: str) -> dict[str, Totals]:
    return {totals.mode: totals for totals in player.totals.filter(kind=kind)} if player else {}


def kind_stats(player: Player, kind: Kind, variant: Variant | None) -> KindStats:
    """Shows `variant` in full if it is one of this game's, and else the one most played."""
    by_variant = totals_by_variant(player, kind.id)
    played = [(each, by_variant[each.id]) for each in kind.variants if each.id in by_variant]
    if not kind.is_shuffled:
        return KindStats(kind, played, None)
    if variant is None or variant.kind != kind.id:
        variant = max(played, key=lambda pair: pair[1].played)[0] if played else kind.variants[0]
    days = player.days.filter(kind=kind.id, mode=variant.id).order_by("day")
    tallies = [Tally(*row) for row in days.values_list("day", "played", "won")]
    totals = by_variant.get(variant.id) or Totals(kind=kind.id, mode=variant.id)
    return KindStats(kind, played, VariantStats(variant, totals, tallies))


def balance_with(game: Game) -> int | None:
    """The running total that the game adds to once it has ended, if there is one."""
    if game.is_practice or not variant_of(game).keeps_balance:
        return None
    totals = game.player.totals.filter(kind=game.kind, mode=game.mode).first()
    return totals.score_sum if totals else 0
