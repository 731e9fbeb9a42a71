"""Follows a training game, and rates first attempts. A writer holds the player's lock."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import Count, Q
from openskill.models import PlackettLuce

from engine.contract import Budget, Hint, Json, Rules, Verdict
from engine.text import Text
from engine.training import slip_of
from games.database import batches
from games.kinds import KINDS
from games.models import Attempt, Game, Player, Position, Trainee
from games.solving import POOL, Job, Owner
from games.training.selectors import first_attempts, trainee_of

_MODEL = PlackettLuce(mu=1500, sigma=250, beta=250, tau=15)


class Judgement(NamedTuple):
    is_lost: bool = False
    """Only if that is proved."""
    finish: tuple[str, ...] = ()
    """The rest of the game, if it is plain."""
    slip: Json | None = None
    """If it is lost: the move, its reason and the snapshot before it."""


class Unjudged(Exception):
    """A training move needs its judgement: get it outside the transaction, and ask again."""

    def __init__(self, game: Game, before: Any, move: str) -> None:
        super().__init__()
        self._rules, self._before, self._move = game.rules, before, move
        self._position = game.attempt.position

    def judge(self, budget: Budget) -> Judgement:
        rules, before = self._rules, self._before
        assert rules.trainer is not None
        state = rules.apply(before, self._move)
        if finish := rules.trainer.plain_finish(state):
            return Judgement(finish=finish)
        if rules.solver().decide(state, budget) is not Verdict.IMPOSSIBLE:
            return Judgement()
        is_at_start = before == rules.start(self._position.setup)
        win = self._position.solution if is_at_start else rules.solver().solve(before, budget).moves
        slip = slip_of(rules, before, self._move, win)
        return Judgement(is_lost=True, slip=slip and {**slip, "snapshot": rules.dump(before)})

    def submit(self, owner: Owner) -> Job[Judgement]:
        seconds = KINDS[self._rules.kind].budgets.hint
        return POOL.submit(self.judge, kind=self._rules.kind, seconds=seconds, owner=owner)


def begin(game: Game) -> None:
    position = Position.objects.only("pk").get(code=game.deal.setup["id"])
    earlier = Attempt.objects.filter(player=game.player_id, position=position, is_first=True)
    Attempt.objects.create(
        player_id=game.player_id, position=position, game=game, is_first=not earlier.exists()
    )


def follow(game: Game, before: Any, move: str, judgement: Judgement | None) -> tuple[str, ...]:
    """Takes in the move just played from `before`. Returns the moves that end the game."""
    attempt = game.attempt
    if attempt.lost_at is not None and attempt.lost_at < game.depth:
        return ()
    if judgement is None:
        raise Unjudged(game, before, move)
    attempt.lost_at = game.depth if judgement.is_lost else None
    attempt.slip = judgement.slip
    attempt.save(update_fields=["lost_at", "slip"])
    if judgement.is_lost:
        miss(game)
    return judgement.finish


def hint(game: Game, state: Any) -> Hint | None:
    """The way on by a win that is known. None if the solver must find one, with `new_hint`."""
    rules, attempt = game.rules, game.attempt
    assert rules.trainer is not None
    if attempt.lost_at and attempt.lost_at <= game.depth:
        return Hint(None, Text("The win is already lost. Go back, and ask again."))
    wins = [(rules.start(attempt.position.setup), attempt.position.solution)]
    if attempt.way:
        wins.append((rules.load(attempt.way["snapshot"]), attempt.way["moves"]))
    hints = (rules.trainer.hint(start, moves, state) for start, moves in wins)
    return next(filter(None, hints), None)


def new_hint(rules: Rules[Any], state: Any, budget: Budget) -> Hint:
    """A hint by a new win. Runs on a solver thread."""
    assert rules.trainer is not None
    win = rules.solver().solve(state, budget).moves
    if found := win and rules.trainer.hint(state, win, state):
        return replace(found, win=win)
    return Hint(None, Text("The solver found no way on in time. Undo a move, and ask again."))


def take_help(game: Game, way: Json | None) -> None:
    if way:
        Attempt.objects.filter(game=game).update(way=way)
    miss(game)


def miss(game: Game) -> None:
    _decide(game, is_solved=False)


def end(game: Game) -> None:
    """Decides the attempt. Leaving before any move costs nothing, not even the first attempt."""
    if game.started_at:
        _decide(game, is_solved=game.is_won)
    else:
        Attempt.objects.filter(game=game, is_solved=None).update(is_first=False)


def hand_over(guest: Player, heir: Player) -> bool:
    """Moves a batch of a guest's attempts to an account. Returns whether any may be left.

    The account's own ratings and first attempts stand.
    """
    guest.trainees.exclude(kind__in=heir.trainees.values("kind")).update(player=heir)
    ids = list(guest.attempts.values_list("pk", flat=True)[: batches.GAMES])
    attempts = Attempt.objects.filter(pk__in=ids)
    own = heir.attempts.filter(is_first=True)
    attempts.filter(position__in=own.values("position")).update(is_first=False)
    if moved := attempts.update(player=heir):
        by_kind = first_attempts(heir).order_by().values_list("position__kind")
        counts = by_kind.annotate(tried=Count("pk"), solved=Count("pk", filter=Q(is_solved=True)))
        for kind, tried, solved in counts:
            heir.trainees.filter(kind=kind).update(tried=tried, solved=solved)
    return moved == batches.GAMES


def _decide(game: Game, *, is_solved: bool) -> None:
    attempt = game.attempt
    if attempt.is_solved is not None:
        return
    attempt.is_solved = is_solved
    if attempt.is_first:
        attempt.change = _rate(
            trainee_of(game.player_id, game.kind), attempt.position_id, is_solved
        )
    attempt.save(update_fields=["is_solved", "change"])


def _rate(trainee: Trainee, position_id: int, is_solved: bool) -> int:
    """Rates a match between the player and the position. Returns the player's gain."""
    position = Position.objects.select_for_update(no_key=True).get(pk=position_id)
    before, sides = trainee.rating, (trainee, position)
    teams = [[_MODEL.rating(side.points, side.doubt)] for side in sides]
    rated = _MODEL.rate(teams, ranks=[1, 2] if is_solved else [2, 1])
    for side, (after,) in zip(sides, rated, strict=True):
        side.points, side.doubt = after.mu, after.sigma
    trainee.tried += 1
    trainee.solved += is_solved
    trainee.streak = trainee.streak + 1 if is_solved else 0
    trainee.best_streak = max(trainee.best_streak, trainee.streak)
    trainee.save()
    position.save(update_fields=["points", "doubt"])
    return trainee.rating - before
