"""A settled race's games, each as frames on the race's own clock."""

from functools import partial

from engine.contract import Json
from games import actions
from games.history.steps import read_steps
from games.kinds.results import Result
from games.models import Race, Seat
from games.races.selectors.state import progress_in, rules_of

FRAMES_A_SEAT = 600
"""A longer game is thinned to about this many."""


def count_frames(seat: Seat) -> int:
    """About how many `frames_of` gives, found without reading them."""
    return min(FRAMES_A_SEAT, 1 + (seat.game.version if seat.game else Result(*seat.result).moves))


def frames_of(race: Race, seat: Seat) -> list[Json]:
    assert race.deal is not None and race.starts_at is not None
    if game := seat.game:
        rules, stride = game.rules, game.version // FRAMES_A_SEAT + 1
        read = partial(read_steps, game, "action", "at", "snapshot")
        steps = [*read(last=game.version - 1, stride=stride), *read(first=game.version)]
        timed = [
            (max(0, (at - race.starts_at).total_seconds()), rules.load(snapshot))
            for action, at, snapshot in steps
            if action != actions.RESIGN
        ]
    else:
        rules = rules_of(race)
        timed = [(0, rules.start(race.deal.setup))]
        for second, move, *_ in seat.script[: Result(*seat.result).moves]:
            timed.append((second, rules.apply(timed[-1][1], move)))
    frames = []
    for seconds, state in timed:
        view = rules.view(state)
        home, hidden = progress_in(race.kind, view)
        figures = {"seconds": round(seconds, 2), "home": home, "hidden": hidden}
        frames.append({"view": view, "notes": rules.notes(state), **figures})
    return frames
