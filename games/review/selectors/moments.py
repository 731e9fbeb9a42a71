"""What a review says about particular moves, in the terms of the replay viewer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.contract import Json, Reason
from engine.review.findings import (
    BLUNDER,
    DETOUR,
    OVERLOOKED,
    Coaching,
    Findings,
    Luck,
    Mistake,
    curve_of,
    distances_in,
    is_given_up,
    is_overlooked,
    lost_at,
    mistakes_of,
)
from engine.review.gains import blind
from engine.review.words import say_better, say_moves, say_played, say_reason, say_why, tip_for
from engine.text import Text
from games import policy
from games.history.frames import line_frames
from games.history.line import Line
from games.refusals import say

MISSED = "missed"
"""The kind of moment at which a sure gain was let go."""
BY_SEEN_CARDS = Text(
    "The better move and its chance go by the cards then in view, not by how the hidden ones lay."
)


class Turn(NamedTuple):
    """A move of the final line."""

    state: Any
    """Before it."""
    move: str
    version: int
    number: int
    """As the table counts moves."""


def turn_at(line: Line, at: int) -> Turn:
    rules, played = line.game.rules, line.at(at)
    number = rules.count_moves(rules.load(played.snapshot), played.version)
    return Turn(rules.load(line.at(at - 1).snapshot), played.action, played.version, number)


def frames_from(line: Line, depth: int, moves: Sequence[str]) -> list[Json]:
    """The frames of a line that leaves the game's own after this many moves."""
    fork, is_open = line.at(depth), not policy.is_sealed(line.game.deal)
    rules = line.game.rules if is_open else blind(line.game.rules)
    state = rules.load(fork.snapshot)
    frames = line_frames(rules, state, moves, secrets=is_open)
    for version, frame in enumerate(frames, fork.version + 1):
        state = rules.apply(state, frame["action"])
        frame["number"] = rules.count_moves(state, version)
    return frames


def heights_of(findings: Findings) -> list[float]:
    """The distances left, scaled for the graph."""
    distances = distances_in(findings)
    furthest = max([1, *distances])
    return [round(distance / furthest, 3) for distance in distances]


def is_bad_luck(line: Line, findings: Findings, at: int) -> bool:
    if "gains" in findings and not line.game.rules.unseen(turn_at(line, at).state):
        return False
    is_weighed = at <= len(curve_of(findings) or ())
    return is_weighed and all(mistake["at"] != at for mistake in mistakes_of(findings))


def is_by_seen_cards(findings: Findings, mistake: Mistake) -> bool:
    """Whether a better move has a chance though, with every card known, the game was lost."""
    lost = findings["lost"]
    return "coaching" in findings and lost is not None and mistake["at"] > lost


def moments_of(line: Line, findings: Findings) -> list[Json]:
    """What the review has to say about particular moves."""
    found, at = findings.get("coaching"), lost_at(findings)
    moments = [_mistake(line, mistake, findings) for mistake in mistakes_of(findings)]
    if found:
        moments += [_turn_of_luck(line, luck, found) for luck in found["luck"] if luck["at"] != at]
    if at and all(mistake["at"] != at for mistake in mistakes_of(findings)):
        moments.append(_losing_move(line, findings, at))
    elif findings["lost"] == 0 and (cause := findings["cause"]):
        state = line.game.rules.load(line.at(0).snapshot)
        moments.append(
            {"kind": "deal", "at": 0, "version": 0, "shown_at": 0, "number": 0}
            | _reason(line, say_reason(line.game.rules, state, None, cause), cause)
        )
    return moments


def _moment(line: Line, kind: str, at: int, turn: Turn) -> Json:
    said = say_played(line.game.rules, turn.state, turn.move)
    return {
        "kind": kind,
        "at": at,
        "version": turn.version,
        "shown_at": turn.version - 1,
        "number": turn.number,
        "played": {"moves": [turn.move], "text": say(said)},
    }


def _reason(line: Line, said: Text | None, reason: Reason | None) -> Json:
    if not (said and reason):
        return {}
    tip = tip_for(line.game.rules, reason)
    return {"reason": say(said), "piece": reason["piece"], "tip": tip and say(tip.advice)}


def _mistake(line: Line, mistake: Mistake, findings: Findings) -> Json:
    turn = turn_at(line, mistake["at"])
    is_blunder = round(mistake["better_chance"] - mistake["chance"], 3) >= BLUNDER
    moment = _moment(line, "blunder" if is_blunder else "mistake", mistake["at"], turn)
    better = say_better(line.game.rules, turn.state, mistake)
    moment["better"] = {"moves": mistake["better"], "text": say(better)}
    if "coaching" in findings:
        moment["played"]["chance"] = mistake["chance"]
        moment["better"]["chance"] = mistake["better_chance"]
    if is_by_seen_cards(findings, mistake):
        moment["aside"] = say(BY_SEEN_CARDS)
    teacher = line.game.rules.teacher
    moment["only_waits"] = bool(teacher and teacher.only_looks(turn.state, mistake["better"][0]))
    if detour := mistake.get("detour"):
        moment["kind"] = DETOUR
        if not policy.is_sealed(line.game.deal):
            moment["line"] = frames_from(line, mistake["at"] - 1, detour["line"])
    moment["chance"] = mistake["chance"]
    if is_overlooked(mistake):
        moment.update(kind=OVERLOOKED, chance=mistake["better_chance"])
        moment["ends_game"] = is_given_up(mistake)
        del moment["played"]["chance"]  # The move itself cost none.
    if heights := heights_of(findings)[: mistake["at"] + 1]:
        moment["chance"] = heights[-1]
    if gains := findings.get("gains"):
        moment |= _missed(line, turn, mistake) | {"chance": gains["progress"][mistake["at"] - 1]}
    why = say_why(line.game.rules, turn.state, turn.move, mistake)
    return moment | _reason(line, why, mistake["reason"])


def _missed(line: Line, turn: Turn, mistake: Mistake) -> Json:
    """What a moment adds when a sure gain was let go: its name, its proof and its exercise."""
    rules = line.game.rules
    tip = tip_for(rules, mistake["reason"])
    assert tip and rules.teacher and rules.teacher.say_gain
    gain = rules.teacher.say_gain(turn.state, mistake["better"])
    return {
        "kind": MISSED,
        "name": say(tip.name),
        "line": frames_from(line, mistake["at"] - 1, mistake["better"]),
        "task": say(Text("Find a way that %(gain)s, and play it on the table.", gain=gain)),
    }


def _losing_move(line: Line, findings: Findings, at: int) -> Json:
    turn, is_luck = turn_at(line, at), is_bad_luck(line, findings, at)
    moment = _moment(line, "unlucky" if is_luck else "losing", at, turn)
    if is_luck and (curve := curve_of(findings)):
        moment["chance"] = curve[at - 1]
    if is_luck and "coaching" in findings:
        moment["played"]["chance"] = moment["chance"]
    if moves := findings["line"]:
        said = say_moves(line.game.rules, turn.state, moves)
        moment["saving"] = say(said)
    why = say_reason(line.game.rules, turn.state, turn.move, findings["cause"])
    return moment | _reason(line, why, findings["cause"])


def _turn_of_luck(line: Line, luck: Luck, found: Coaching) -> Json:
    rules, turn = line.game.rules, turn_at(line, luck["at"])
    before = found["chances"][luck["at"] - 1]
    moment = _moment(line, "good_turn" if luck["chance"] > before else "bad_turn", luck["at"], turn)
    del moment["played"]
    if rules.teacher and rules.teacher.say_shown:
        after = rules.apply(turn.state, turn.move)
        moment["reason"] = say(rules.teacher.say_shown(turn.state, after))
    return moment | {"shown_at": turn.version, "chance_before": before, "chance": luck["chance"]}
