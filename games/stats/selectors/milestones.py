"""How far a player has come towards each milestone. It reads their totals, and never a game."""

from dataclasses import dataclass

from django.utils.translation import gettext

from games.kinds import KINDS
from games.kinds.milestones import wins
from games.models import Player
from games.stats.selectors.streaks import Dailies


@dataclass(frozen=True)
class Progress:
    id: str
    name: str
    count: int
    goal: int
    kind: str = ""
    """The game that declares it, if one does."""

    @property
    def is_reached(self) -> bool:
        return self.count >= self.goal


def progress_of(player: Player | None, dailies: Dailies) -> list[Progress]:
    """Every milestone: those that span the games, and then each game's own."""
    totals = list(player.totals.all()) if player else []
    by_kind = {kind: [each for each in totals if each.kind == kind] for kind in KINDS}
    won, kinds_won = wins()(totals), sum(wins()(each) > 0 for each in by_kind.values())
    streak, badges = dailies.streak.best, len(dailies.months_with_badges)
    solved = sum(player.trainees.values_list("solved", flat=True)) if player else 0
    return [
        Progress("wins-1", gettext("Win a game"), won, 1),
        Progress("streak-3", gettext("Win a daily deal 3 days in a row"), streak, 3),
        Progress("wins-10", gettext("Win 10 games"), won, 10),
        Progress("kinds-3", gettext("Win at 3 different games"), kinds_won, 3),
        Progress("training-10", gettext("Solve 10 training positions"), solved, 10),
        Progress("badge", gettext("Earn a month’s badge"), badges, 1),
        Progress("streak-30", gettext("Win a daily deal 30 days in a row"), streak, 30),
        Progress("wins-100", gettext("Win 100 games"), won, 100),
        *(
            Progress(own.id, str(own.name), own.count(by_kind[kind.id]), own.goal, kind.id)
            for kind in KINDS.values()
            for own in kind.milestones
        ),
    ]


def reached(player: Player) -> set[str]:
    return {each.id for each in progress_of(player, Dailies(player)) if each.is_reached}


def nearest(milestones: list[Progress]) -> Progress | None:
    """The one that the player has come furthest towards, of those still ahead."""
    ahead = (each for each in milestones if not each.is_reached)
    return max(ahead, key=lambda each: each.count / each.goal, default=None)
