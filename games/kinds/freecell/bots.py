"""FreeCell's bots. Each keeps a few lines in mind and misjudges them a little, as people do."""

from collections.abc import Sequence
from functools import partial
from random import Random

from engine.freecell.state import State
from games.kinds.solving import Bot, Bots


def _game(state: State, randomness: Random, foresight: int) -> Sequence[str]:
    from engine.freecell.solver.grading import FORESIGHT, natural_line  # Slow to import.

    lines = foresight * FORESIGHT[len(state.cells)]
    return natural_line(state, randomness.randrange(1, 2**31), lines)


BOTS = Bots(
    *(
        Bot(seconds, plan=partial(_game, foresight=foresight), sends_safe_cards=True)
        for seconds, foresight in ((8.0, 2), (4.5, 5), (2.2, 25))
    )
)
