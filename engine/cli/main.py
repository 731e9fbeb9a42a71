"""Arguments, progress and output."""

import argparse
import json
import math
import os
import sys
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import Progress

from engine import klondike, pegs
from engine.cli import commands, puzzles
from engine.cli.rows import place_of, read_rows
from engine.contract import Json, Refusal, Rules
from engine.klondike.formats import Found
from engine.registry import GAMES

DEFAULT_SECONDS = 10.0


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(argv)
    if options.run is not commands.play and not GAMES[options.game].has_solver:
        parser.error(f"{options.game} has no solver, so it can only play")
    try:
        if options.command == "puzzles":
            return puzzles.run(options)
        data, is_review = _read(parser, options.file), options.command == "review"
        return _run(options, list(read_rows(options.game, data, options.draw, as_played=is_review)))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader left, as `head` does. Keep Python from failing again on its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _read(parser: argparse.ArgumentParser, file: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        parser.error(f"can't read {file}: {error.strerror}")


def _run(options: argparse.Namespace, rows: list[Found]) -> int:
    console = Console(stderr=True, highlight=False)
    if GAMES[options.game].has_solver:
        with console.status("Loading the solver (the first run compiles it)"):
            GAMES[options.game].solver().warm_up()
    outcomes: Counter[str] = Counter()
    # On a terminal, results scroll above the bar; piped, they must go to the pipe untouched.
    with Progress(
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not console.is_terminal,
    ) as progress:
        for row in progress.track(rows, description=options.command):
            result = _answer(options, row)
            print(json.dumps(result), flush=True)
            outcomes[_outcome(result)] += 1
    summary = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
    console.print(summary or "The input has no lines.")
    return 1 if outcomes["bad"] else 0


def _answer(options: argparse.Namespace, found: Found) -> Json:
    rules, row = GAMES[options.game], found.setup
    try:
        if found.fault:
            raise Refusal(found.fault)
        state = rules.start(row)
        if options.run is commands.grade:
            state = rules.set_up(row)  # A level is the deal's, whatever was played on it.
        if options.run is commands.review:
            state = rules.set_up(row), _moves_of(rules, row)
    except Refusal as refusal:
        return {"id": row.get("id"), "error": f"{place_of(found)}: {refusal}"}
    started = time.perf_counter()
    result = options.run(rules, state, options.seconds)
    if remarks := [*found.remarks, *rules.remarks(row)]:
        result["remarks"] = [str(remark) for remark in remarks]
    return {"id": row.get("id"), **result, "seconds": round(time.perf_counter() - started, 6)}


def _moves_of(rules: Rules[Any], row: Json) -> list[str]:
    """Of a setup that is known to be valid."""
    return [rules.read_move(move) for move in row.get("moves") or []]


def _outcome(result: Json) -> str:
    if "error" in result:
        return "bad"
    if "mistakes" in result:
        return "with mistakes" if result["mistakes"] else "with no mistake"
    if "level" in result:
        return str(result["level"] or "with no level")
    return str(result.get("verdict") or ("won" if result["won"] else "not won"))


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number of seconds")
    return seconds


def _add_input(action: argparse.ArgumentParser, kind: str) -> None:
    formats = "JSON Lines"
    if kind == klondike.RULES.kind:
        formats = "deals as our JSON, an export, or PySolFC, Solvitaire or ShootMe write them"
        action.add_argument(
            "--draw", type=int, choices=(1, 3), help="the draw of deals that don't state one"
        )
    action.add_argument("file", metavar="FILE", help=f"{formats}; - is standard input")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m engine", description="Solve, play or grade the games in a file."
    )
    parser.set_defaults(draw=None)
    games = parser.add_subparsers(dest="game", required=True)
    for kind, rules in GAMES.items():
        actions = games.add_parser(kind, help=f"solve or play {kind}").add_subparsers(
            dest="command", required=True
        )
        for run, purpose, unit in (
            (commands.solve, "give a verdict and a solution for each line", "line"),
            (commands.play, "follow the site's hints on each line until they end", "hint"),
            (commands.grade, "give the level of each deal that can be won", "line"),
            (commands.review, "weigh the moves of each line, and name its mistakes", "verdict"),
        ):
            if run is commands.review and not (rules.teacher and rules.teacher.say_shown):
                continue
            if run is commands.grade and not rules.levels:
                continue
            action = actions.add_parser(run.__name__, help=purpose, description=purpose)
            _add_input(action, kind)
            action.add_argument(
                "--seconds",
                type=_seconds,
                default=DEFAULT_SECONDS,
                metavar="S",
                help=f"the budget for each {unit} (default: %(default)s)",
            )
            if run is commands.solve and kind == pegs.RULES.kind:
                action.add_argument(
                    "--shortest",
                    dest="run",
                    action="store_const",
                    const=commands.shortest,
                    help="spend the budget on fewer moves, a chain of jumps being one",
                )
            action.set_defaults(run=run)
        if rules.trainer:
            puzzles.add_parser(actions)
    return parser
