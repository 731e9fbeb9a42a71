"""Replays a stored game through the engine, apart from the code that stored it."""

from collections.abc import Iterator

from engine.contract import Refusal
from games import actions
from games.history.steps import read_steps
from games.models import Game, Origin, Status
from games.models.packing import StepValues


def mismatches(game: Game) -> list[str]:
    try:
        return list(_compare(game))
    except (Refusal, LookupError, ValueError, TypeError, AttributeError) as error:
        return [f"it does not replay: {error}"]


def _compare(game: Game) -> Iterator[str]:
    rules = game.rules
    line = [rules.start(game.deal.setup)]
    is_automatic = [False]
    depth = total_moves = 0
    status, took_back_news, version = Status.PLAYING, False, -1
    for version, values in enumerate(read_steps(game, *StepValues._fields)):
        step = StepValues(*values)
        if step.version != version or status != Status.PLAYING:
            yield f"step {step.version} is out of sequence"
            return
        before = depth
        if step.action == actions.RESIGN:
            status = Status.LOST
        elif step.action in actions.WORDS:
            direction = 1 if step.action == actions.REDO else -1
            depth = 0 if step.action == actions.RESTART else depth + direction
            while is_automatic[depth + 1 : depth + 2] == [True]:
                depth += direction
            took_back_news |= rules.unseen(line[depth]) > rules.unseen(line[before])
        elif version:
            line[depth + 1 :] = [rules.apply(line[depth], step.action)]
            is_automatic[depth + 1 :] = [step.automatic]
            depth += 1
        total_moves += abs(depth - before)
        if step.depth != depth or rules.load(step.snapshot) != line[depth]:
            yield f"step {version} ({step.action}) holds another position than the rules give"
            return
        if rules.won(line[depth]):
            status = Status.WON

    state = line[depth]
    expected = {
        "version": version,
        "depth": depth,
        "redo_depth": len(line) - 1,
        "status": status,
        "score": rules.score(state),
        "moves": rules.count_moves(state, total_moves),
    }
    for field, value in expected.items():
        if getattr(game, field) != value:
            yield f"{field} is {getattr(game, field)}, but the replay gives {value}"
    if rules.load(game.snapshot) != state:
        yield "its position is not that of its last step"
    took_back_news &= game.origin not in (Origin.RACE, Origin.TRAINING)
    if not game.assisted and (took_back_news or (game.is_finished and game.advice.exists())):
        yield "it took help but is not marked as assisted"
