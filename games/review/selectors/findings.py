"""A stored review, in the terms of the replay viewer: versions for moves, and words for facts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.contract import Json, Reason, Verdict
from engine.review.findings import (
    BLUNDER,
    DETOUR,
    Coaching,
    Findings,
    Luck,
    Mistake,
    accuracy_in,
    bare,
    curve_of,
    is_settled,
    lost_at,
    marks_of,
    mistakes_of,
)
from engine.review.gains import blind
from engine.review.words import say_better, say_moves, say_played, say_reason, say_why, tip_for
from engine.text import Text
from games import limits, policy
from games.history.frames import line_frames
from games.history.line import Line, line_of_play
from games.models import Game, Review
from games.refusals import say

MISSED = "missed"
"""The kind of moment at which a sure gain was let go."""


class Turn(NamedTuple):
    """A move of the final line."""

    state: Any
    """Before it."""
    move: str
    version: int
    number: int
    """As the table counts moves."""


def stored_findings(game: Game) -> Findings | None:
    findings: Findings | None = (
        Review.objects.filter(game=game).values_list("findings", flat=True).first()
    )
    return findings


def is_pending(game: Game, findings: Findings) -> bool:
    """Whether the solver has more to do, as the review was cut short."""
    curve, exact = curve_of(findings), findings.get("exact")
    if curve is not None and len(curve) < min(game.depth, limits.MOVES_COACHED):
        return True
    if "gains" in findings:  # More time seldom tells where such a game was lost.
        return False
    is_marked = curve is not None or (exact and exact["is_whole"])
    return findings.get("hurried", False) and not (is_marked and is_settled(findings, game.depth))


def within_seal(game: Game, findings: Findings) -> Findings:
    """The findings that may be shown. Of a sealed deal, only the coach's rest on seen cards."""
    if not policy.is_sealed(game.deal):
        return findings
    seen = bare(Verdict.UNKNOWN)
    if "coaching" in findings:
        seen["coaching"] = findings["coaching"]
    if "gains" in findings:
        seen["gains"] = findings["gains"]
    return seen


def turn_at(line: Line, at: int) -> Turn:
    rules, played = line.game.rules, line.at(at)
    number = rules.count_moves(rules.load(played.snapshot), played.version)
    return Turn(rules.load(line.at(at - 1).snapshot), played.action, played.version, number)


def graph(curve: Sequence[float], versions: Sequence[int]) -> list[tuple[int, float]]:
    return list(zip(versions, curve, strict=False))


def present(game: Game, stored: Findings) -> Json:
    line, findings = line_of_play(game, game.version), within_seal(game, stored)
    winnable, lost = findings["winnable"], findings["lost"]
    accuracy = accuracy_in(findings)
    outcome = _outcome(game, findings, last=line.depth)
    return {
        "outcome": outcome,
        "verdict": " ".join(map(say, _verdict(line, findings, outcome))),
        "pending": is_pending(game, stored),
        "winnable": None if winnable is None else line.at(winnable).version,
        "lost": None if lost is None else line.at(lost).version,
        "hint_agreed": findings["hint_agreed"],
        "line": [] if winnable is None else _frames_from(line, winnable, findings["line"]),
        "accuracy": None if accuracy is None else round(accuracy),
        "is_coached": "coaching" in findings,
        "charts_progress": "gains" in findings,
        "chances": _chances(line, findings),
        "distances": _by_version(line, _distances(findings)),
        "moments": sorted(_moments(line, findings), key=lambda moment: moment["at"]),
    }


def _outcome(game: Game, findings: Findings, last: int) -> str:
    winnable, lost = findings["winnable"], findings["lost"]
    if game.is_won:
        return "won"
    if policy.is_sealed(game.deal):
        return "sealed"
    if winnable is None:
        return "unwinnable" if lost == 0 else "undecided"
    if winnable == last:
        return "still_winnable"
    return "lost_by_move" if lost_at(findings) else "lost_later"


def _frames_from(line: Line, depth: int, moves: Sequence[str]) -> list[Json]:
    """The frames of a line that leaves the game's own after this many moves."""
    fork, is_open = line.at(depth), not policy.is_sealed(line.game.deal)
    rules = line.game.rules if is_open else blind(line.game.rules)
    state = rules.load(fork.snapshot)
    frames = line_frames(rules, state, moves, secrets=is_open)
    for version, frame in enumerate(frames, fork.version + 1):
        state = rules.apply(state, frame["action"])
        frame["number"] = rules.count_moves(state, version)
    return frames


def _chances(line: Line, findings: Findings) -> list[tuple[int, float]]:
    if (curve := curve_of(findings)) is not None:
        return graph(curve, [version for version, _ in line.first(len(curve))])
    if "exact" not in findings:
        return []
    if heights := _heights(findings):
        return _by_version(line, heights)
    # With nothing hidden, a position is either sure to be won or lost.
    winnable, lost = findings["winnable"], findings["lost"]
    points = [] if winnable is None else [(0, 1.0), (line.at(winnable).version, 1.0)]
    if lost is not None:
        points += [(line.at(lost).version, 0.0), (line.game.version, 0.0)]
    return points


def _distances(findings: Findings) -> list[int]:
    return findings["exact"].get("distances", []) if "exact" in findings else []


def _heights(findings: Findings) -> list[float]:
    """The distances left, scaled for the graph."""
    distances = _distances(findings)
    furthest = max([1, *distances])
    return [round(distance / furthest, 3) for distance in distances]


def _by_version(line: Line, figures: Sequence[float]) -> list[tuple[int, float]]:
    """Given a figure for the opening position and one for each move after it."""
    return graph(figures, [0, *(version for version, _ in line.first(max(0, len(figures) - 1)))])


def _is_bad_luck(findings: Findings, at: int) -> bool:
    is_weighed = at <= len(curve_of(findings) or ())
    return is_weighed and all(mistake["at"] != at for mistake in mistakes_of(findings))


def _verdict(line: Line, findings: Findings, outcome: str) -> list[Text]:
    curve, mistakes = curve_of(findings), mistakes_of(findings)
    if at := lost_at(findings):
        sentences = _how_it_was_lost(line, findings, at)
    elif outcome == "won" and mistakes and "gains" in findings:
        sentences = [Text("Won, though some sure gains were let go on the way.")]
    elif outcome == "won" and mistakes and curve is None:
        sentences = [Text("Won, though there was a shorter way.")]
    elif outcome == "won" and mistakes:
        sentences = [Text("Won, though some moves put the win at risk.")]
    elif outcome == "won" and curve is not None and len(curve) == line.depth:
        sentences = [Text("Won, without a mistake.")]
    elif outcome == "won":
        sentences = [Text("This game was won: no move of its final line lost it.")]
    elif outcome == "sealed":
        sentences = [
            Text(
                "Others may still play this deal, so this review rests only on the cards that you "
                "saw. Where the game was lost, and a winning line, follow when the deal closes."
            )
        ]
    elif outcome == "unwinnable":
        sentences = [Text("Lost from the start: no play could have won this one.")]
    elif outcome == "still_winnable":
        sentences = [Text("This one could be won, and still could when the game ended.")]
    elif findings["winnable"] is None:
        sentences = [Text("The solver couldn’t tell whether this one could be won.")]
    else:
        number = turn_at(line, findings["winnable"]).number if findings["winnable"] else 0
        sentences = [
            Text(
                "This one could still be won at move %(number)s; after that the solver isn’t sure.",
                number=number,
            )
        ]
    if marks_of(findings) and line.depth > limits.MOVES_COACHED:
        sentences.append(
            Text("Only the first %(count)s moves are weighed.", count=limits.MOVES_COACHED)
        )
    return sentences


def _how_it_was_lost(line: Line, findings: Findings, at: int) -> list[Text]:
    turn = turn_at(line, at)
    move = say_played(line.game.rules, turn.state, turn.move)
    where = Text("It was lost at move %(number)s: %(move)s.", number=turn.number, move=move)
    if _is_bad_luck(findings, at):
        fair = Text("From the cards in view, that was no mistake.")
        return [Text("Lost to bad luck."), where, fair]
    if any(mistake["at"] == at for mistake in mistakes_of(findings)):
        return [Text("Lost by a mistake."), where]
    return [Text("This one could be won."), where]


def _moments(line: Line, findings: Findings) -> list[Json]:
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
    if detour := mistake.get("detour"):
        moment.update(kind=DETOUR, line=_frames_from(line, mistake["at"] - 1, detour["line"]))
    moment["chance"] = mistake["chance"]
    if heights := _heights(findings)[: mistake["at"] + 1]:
        moment["chance"] = heights[-1]
    if gains := findings.get("gains"):
        proof = _frames_from(line, mistake["at"] - 1, mistake["better"])
        moment.update(kind=MISSED, line=proof, chance=gains["progress"][mistake["at"] - 1])
    why = say_why(line.game.rules, turn.state, turn.move, mistake)
    return moment | _reason(line, why, mistake["reason"])


def _losing_move(line: Line, findings: Findings, at: int) -> Json:
    turn, is_luck = turn_at(line, at), _is_bad_luck(findings, at)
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
