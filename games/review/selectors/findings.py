"""A stored review, in the terms of the replay viewer: versions for moves, and words for facts."""

from collections.abc import Sequence

from engine.contract import Json, Verdict
from engine.review.findings import (
    Findings,
    accuracy_in,
    bare,
    curve_of,
    distances_in,
    is_given_up,
    is_overlooked,
    is_settled,
    lost_at,
    marks_of,
    mistakes_of,
)
from engine.review.words import say_played
from engine.text import Text
from games import limits, policy
from games.history.line import Line, line_of_play
from games.models import Game, Review
from games.refusals import say
from games.review.selectors.moments import (
    BY_SEEN_CARDS,
    frames_from,
    heights_of,
    is_bad_luck,
    is_by_seen_cards,
    moments_of,
    turn_at,
)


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
    """The findings that may be shown. Under a seal: those that rest on seen cards, less any win."""
    if not policy.is_sealed(game.deal):
        return findings
    if "exact" in findings:
        return findings | {"line": []}
    seen = bare(Verdict.UNKNOWN)
    if "coaching" in findings:
        seen["coaching"] = findings["coaching"]
    if "gains" in findings:
        seen["gains"] = findings["gains"]
    return seen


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
        "line": frames_from(line, winnable or 0, findings["line"]) if findings["line"] else [],
        "accuracy": None if accuracy is None else round(accuracy),
        "is_coached": "coaching" in findings,
        "charts_progress": "gains" in findings,
        "chances": _chances(line, findings),
        "distances": _by_version(line, distances_in(findings)),
        "moments": sorted(moments_of(line, findings), key=lambda moment: moment["at"]),
    }


def _outcome(game: Game, findings: Findings, last: int) -> str:
    winnable, lost = findings["winnable"], findings["lost"]
    if game.is_won:
        return "won"
    if policy.is_sealed(game.deal) and "exact" not in findings:
        return "sealed"
    if winnable is None:
        return "unwinnable" if lost == 0 else "undecided"
    if winnable == last:
        return "still_winnable"
    return "lost_by_move" if lost_at(findings) else "lost_later"


def _chances(line: Line, findings: Findings) -> list[tuple[int, float]]:
    if (curve := curve_of(findings)) is not None:
        return graph(curve, [version for version, _ in line.first(len(curve))])
    if "exact" not in findings:
        return []
    if heights := heights_of(findings):
        return _by_version(line, heights)
    # With nothing hidden, a position is either sure to be won or lost.
    winnable, lost = findings["winnable"], findings["lost"]
    points = [] if winnable is None else [(0, 1.0), (line.at(winnable).version, 1.0)]
    if lost is not None:
        points += [(line.at(lost).version, 0.0), (line.game.version, 0.0)]
    return points


def _by_version(line: Line, figures: Sequence[float]) -> list[tuple[int, float]]:
    """Given a figure for the opening position and one for each move after it."""
    return graph(figures, [0, *(version for version, _ in line.first(max(0, len(figures) - 1)))])


def _verdict(line: Line, findings: Findings, outcome: str) -> list[Text]:
    curve, mistakes = curve_of(findings), mistakes_of(findings)
    if at := lost_at(findings):
        sentences = _how_it_was_lost(line, findings, at)
    elif outcome == "won" and mistakes and "gains" in findings:
        sentences = [Text("Won, though some sure gains were let go on the way.")]
    elif outcome == "won" and mistakes and curve is None:
        sentences = [Text("Won, though there was a shorter way.")]
    elif outcome == "won" and mistakes and all(map(is_overlooked, mistakes)):
        sentences = [Text("Won, though play went in circles on the way.")]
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
    elif findings["winnable"] == 0:
        sentences = [Text("This one could be won.")]
    else:
        number = turn_at(line, findings["winnable"]).number
        sentences = [
            Text(
                "This one could still be won at move %(number)s; after that the solver isn’t sure.",
                number=number,
            )
        ]
    is_too_late = bool(mistakes) and is_by_seen_cards(findings, mistakes[-1])
    if is_too_late and outcome == "unwinnable":
        sentences.append(BY_SEEN_CARDS)
    elif mistakes and not is_too_late and is_given_up(mistakes[-1]):
        number = turn_at(line, mistakes[-1]["at"]).number
        sentences.append(Text("A way on was overlooked at move %(number)s.", number=number))
    if "exact" in findings and policy.is_sealed(line.game.deal):
        sentences.append(Text("Winning lines follow when the deal closes."))
    if "gains" in findings and outcome != "won" and curve is not None and len(curve) == line.depth:
        let_go = Text("Sure gains that were let go: %(count)s.", count=len(mistakes))
        sentences.append(let_go if mistakes else Text("No sure gain was let go."))
    if marks_of(findings) and line.depth > limits.MOVES_COACHED:
        sentences.append(
            Text("Only the first %(count)s moves are weighed.", count=limits.MOVES_COACHED)
        )
    return sentences


def _how_it_was_lost(line: Line, findings: Findings, at: int) -> list[Text]:
    turn = turn_at(line, at)
    move = say_played(line.game.rules, turn.state, turn.move)
    where = Text("It was lost at move %(number)s, which %(move)s.", number=turn.number, move=move)
    if is_bad_luck(line, findings, at):
        fair = Text("From the cards in view, that was no mistake.")
        return [Text("Lost to bad luck."), where, fair]
    if any(mistake["at"] == at for mistake in mistakes_of(findings)):
        return [Text("Lost by a mistake."), where]
    return [Text("This one could be won."), where]
