"""Judging the moves that a player offers in place of one of a review's mistakes."""

from dataclasses import dataclass, replace
from typing import Any

from engine import coaching
from engine.coaching import Answer, Mistake
from engine.contract import Json, Refusal, Rules
from engine.review import mistakes_of
from engine.text import Text
from games import limits, policy
from games.history.frames import picture
from games.history.line import line_of_play
from games.models import Game
from games.refusals import Code, RequestError
from games.review.selectors.findings import stored_findings, turn_at, within_seal
from games.solving import POOL, Job, Owner


@dataclass(frozen=True)
class Attempt:
    rules: Rules[Any]
    mistake: Mistake
    before: Any
    """The position before the last move."""
    after: Any
    moves: list[str]
    is_sealed: bool
    is_the_mistake: bool = False

    def is_decided(self) -> bool:
        """Whether the last move is one to judge, rather than a step towards one."""
        if self.known_answer():
            return True
        teacher = self.rules.teacher
        return bool(self.moves) and not (teacher and teacher.prepares(self.before, self.moves[-1]))

    def known_answer(self) -> Answer | None:
        if self.is_the_mistake:
            return Answer(False, self.mistake["chance"])
        is_better = self.moves == self.mistake["better"]
        return Answer(True, self.mistake["better_chance"]) if is_better else None

    def shown(self, answer: Answer | None) -> Json:
        legal = [] if answer else self.rules.legal(self.after)
        verdicts = {True: "good", False: "same" if self.is_the_mistake else "bad", None: "unknown"}
        # On a sealed deal, a move that would show a new card is judged but not drawn.
        shows_more = self.rules.unseen(self.after) < self.rules.unseen(self.before)
        state = self.before if self.is_sealed and shows_more else self.after
        return {
            **picture(self.rules, state, secrets=False),
            "legal": legal,
            "click": self.rules.click(self.after, legal),
            "verdict": answer and verdicts[answer.is_good],
            "chance": answer and answer.chance,
        }


def attempt_at(game: Game, at: int, moves: list[str]) -> Attempt:
    findings, rules = stored_findings(game), game.rules
    mistakes = mistakes_of(within_seal(game, findings)) if findings else []
    mistake = next((each for each in mistakes if each["at"] == at), None)
    if mistake is None:
        raise RequestError(Code.MALFORMED, Text("The review has no mistake at that move."))
    turn = turn_at(line_of_play(game, game.version), at)
    attempt = Attempt(rules, mistake, turn.state, turn.state, [], policy.is_sealed(game.deal))
    for text in moves:
        if attempt.is_decided():
            raise RequestError(Code.MALFORMED, Text("Only the first real choice can be judged."))
        try:
            move = rules.read_move(text)
            after = rules.apply(attempt.after, move)
        except Refusal as refusal:
            raise RequestError(Code.ILLEGAL, refusal.reason) from None
        played = [*attempt.moves, move]
        attempt = replace(
            attempt,
            before=attempt.after,
            after=after,
            moves=played,
            is_the_mistake=played == [turn.move],
        )
    return attempt


def begin_judging(attempt: Attempt, owner: Owner) -> Job[Answer]:
    rules, move = attempt.rules, attempt.moves[-1]
    return POOL.submit(
        lambda budget: coaching.judge(rules, attempt.before, move, attempt.mistake, budget),
        kind=rules.kind,
        seconds=limits.CHECK_SECONDS,
        owner=owner,
    )
