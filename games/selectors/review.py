"""A stored review, in the terms of the replay viewer."""

from engine.contract import Json
from engine.review import Findings
from games.models import Game, Review
from games.selectors.line import line_of_play
from games.selectors.replay import line_frames


def stored_findings(game: Game) -> Findings | None:
    findings: Findings | None = (
        Review.objects.filter(game=game).values_list("findings", flat=True).first()
    )
    return findings


def present(game: Game, findings: Findings) -> Json:
    """`winnable` and `lost` become versions, and the winning line becomes frames."""
    rules, line = game.rules, line_of_play(game, game.version)
    winnable, lost = findings["winnable"], findings["lost"]
    frames = []
    if winnable is not None:
        state = rules.load(line.at(winnable).snapshot)
        frames = line_frames(rules, state, findings["line"], secrets=True)
    return {
        "outcome": _outcome(game, findings, last=line.depth),
        "winnable": None if winnable is None else line.at(winnable).version,
        "lost": None if lost is None else line.at(lost).version,
        "hint_agreed": findings["hint_agreed"],
        "line": frames,
    }


def _outcome(game: Game, findings: Findings, last: int) -> str:
    winnable, lost = findings["winnable"], findings["lost"]
    if game.is_won:
        return "won"
    if winnable is None:
        return "unwinnable" if lost == 0 else "undecided"
    if winnable == last:
        return "still_winnable"
    return "lost_by_move" if lost == winnable + 1 else "lost_later"
