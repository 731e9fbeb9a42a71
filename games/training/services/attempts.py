"""Follows a training game, and rates first attempts. A writer holds the player's lock."""

from typing import Any, NamedTuple

from django.db.models import Count, Q
from openskill.models import PlackettLuce

from engine.contract import Budget, Hint, Rules, Verdict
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


class Unjudged(Exception):
    """A training move needs its judgement: get it outside the transaction, and ask again."""

    def __init__(self, rules: Rules[Any], state: Any) -> None:
        super().__init__()
        self._rules, self._state = rules, state

    def judge(self, budget: Budget) -> Judgement:
        assert self._rules.trainer is not None
        if finish := self._rules.trainer.plain_finish(self._state):
            return Judgement(finish=finish)
        return Judgement(self._rules.solver().decide(self._state, budget) is Verdict.IMPOSSIBLE)

    def submit(self, owner: Owner) -> Job[Judgement]:
        seconds = KINDS[self._rules.kind].budgets.hint
        return POOL.submit(self.judge, kind=self._rules.kind, seconds=seconds, owner=owner)


def begin(game: Game) -> None:
    position = Position.objects.only("pk").get(code=game.deal.setup["id"])
    earlier = Attempt.objects.filter(player=game.player_id, position=position, is_first=True)
    Attempt.objects.create(
        player_id=game.player_id, position=position, game=game, is_first=not earlier.exists()
    )


def follow(game: Game, state: Any, judgement: Judgement | None) -> tuple[str, ...]:
    """Takes in the move that has just led to `state`. Returns the moves that end the game."""
    attempt = game.attempt
    if attempt.lost_at is not None and attempt.lost_at < game.depth:
        return ()
    if judgement is None:
        raise Unjudged(game.rules, state)
    attempt.lost_at = game.depth if judgement.is_lost else None
    attempt.save(update_fields=["lost_at"])
    if judgement.is_lost:
        miss(game)
    return judgement.finish


def hint(game: Game, state: Any) -> Hint:
    rules, position = game.rules, game.attempt.position
    assert rules.trainer is not None
    return rules.trainer.hint(rules.start(position.setup), position.solution, state)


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
