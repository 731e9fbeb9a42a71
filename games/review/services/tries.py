"""Judging the moves that a player tries instead of one of a review's mistakes."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from engine.contract import Budget, Json, Refusal, Rules
from engine.review.findings import Mistake, mistakes_of
from engine.review.gains import blind
from engine.review.tries import Judgement, judge, judge_line, puts_off
from engine.text import Text
from games import limits, policy
from games.history.frames import picture
from games.history.line import line_of_play
from games.models import Game
from games.refusals import Code, RequestError
from games.review.selectors.findings import stored_findings, within_seal
from games.review.selectors.moments import turn_at
from games.solving import POOL, Job, Owner


@dataclass(frozen=True)
class Try:
    """The moves that a player has made from the position before a mistake."""

    rules: Rules[Any]
    mistake: Mistake
    start: Any
    before: Any
    """The position before the last move."""
    after: Any
    moves: list[str]
    is_sealed: bool
    played: str
    """The mistake's own move."""

    @property
    def is_the_mistake(self) -> bool:
        return self.moves == [self.played]

    def is_decided(self) -> bool:
        """Whether the last move is one to judge, rather than a step towards one."""
        if self.known_judgement():
            return True
        if not self.moves or "goal" in self.mistake:
            return False
        teacher = self.rules.teacher
        return not (teacher and teacher.prepares(self.before, self.moves[-1]))

    def needs_solver(self) -> bool:
        """On the way to a goal, any move off the better line does: it may reach it or lose it."""
        if self.known_judgement():
            return False
        if "goal" in self.mistake:
            return self.moves != self.mistake["better"][: len(self.moves)]
        return self.is_decided()

    def judged(self, budget: Budget) -> Judgement | None:
        if "goal" in self.mistake:
            return judge_line(self.rules, self.start, self.moves, self.mistake["goal"])
        rules, move = self.rules, self.moves[-1]
        found = judge(rules, self.before, move, self.mistake, budget)
        if found.is_good and puts_off(rules, self.before, move, self.played, self.mistake):
            return found._replace(is_good=False, only_waits=True)
        return found

    def known_judgement(self) -> Judgement | None:
        if self.is_the_mistake:
            return Judgement(False, self.mistake["chance"])
        is_better = self.moves == self.mistake["better"]
        return Judgement(True, self.mistake["better_chance"]) if is_better else None

    def shown(self, judgement: Judgement | None) -> Json:
        legal = [] if judgement else self.rules.legal(self.after)
        wrong = "waits" if judgement and judgement.only_waits else "bad"
        verdicts = {True: "good", False: "same" if self.is_the_mistake else wrong, None: "unknown"}
        # On a sealed deal, a move that would show a new card is judged but not drawn.
        shows_more = self.rules.unseen(self.after) < self.rules.unseen(self.before)
        state = self.before if self.is_sealed and shows_more else self.after
        if "goal" in self.mistake and judgement and judgement.is_good and not self.is_sealed:
            state = reduce(self.rules.apply, self.moves, self.start)
        return {
            **picture(self.rules, state, secrets=False),
            "legal": legal,
            "click": self.rules.click(self.after, legal),
            "verdict": judgement and verdicts[judgement.is_good],
            "chance": judgement and judgement.chance,
        }


def try_at(game: Game, at: int, moves: list[str]) -> Try:
    findings, rules = stored_findings(game), game.rules
    mistakes = mistakes_of(within_seal(game, findings)) if findings else []
    mistake = next((each for each in mistakes if each["at"] == at), None)
    if mistake is None:
        raise RequestError(Code.MALFORMED, Text("The review has no mistake at that move."))
    turn = turn_at(line_of_play(game, game.version), at)
    is_sealed = policy.is_sealed(game.deal)
    tried = Try(rules, mistake, turn.state, turn.state, turn.state, [], is_sealed, turn.move)
    apply = blind(rules).apply if "goal" in mistake else rules.apply
    for text in moves:
        if tried.is_decided():
            raise RequestError(Code.MALFORMED, Text("Only the first real choice can be judged."))
        try:
            move = rules.read_move(text)
            after = apply(tried.after, move)
        except Refusal as refusal:
            raise RequestError(Code.ILLEGAL, refusal.reason) from None
        tried = replace(tried, before=tried.after, after=after, moves=[*tried.moves, move])
    return tried


def begin_judging(tried: Try, owner: Owner) -> Job[Judgement | None]:
    return POOL.submit(
        tried.judged, kind=tried.rules.kind, seconds=limits.CHECK_SECONDS, owner=owner
    )
