"""Runs a command: its input, its progress and its output."""

import argparse
import json
import os
import sys
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from rich.console import Console
from rich.progress import Progress

from engine.cli.arguments import make_parser
from engine.cli.commands import COMMANDS, Job
from engine.contract import Json, Refusal, Rules
from engine.documents import decode
from engine.reading.found import SETUP, Found
from engine.reading.json_text import JSON
from engine.reading.rows import read_setups
from engine.review.words import say_reason
from engine.training import theme_of, trap_of


def main(argv: Sequence[str] | None = None) -> int:
    parser = make_parser()
    options, console = parser.parse_args(argv), Console(stderr=True, highlight=False)
    try:
        if options.command == "compile":
            _load_solver(options.rules, console)
        elif options.command == "puzzles":
            _print_puzzles(options.rules, options.count, Random(options.seed))
        else:
            text = decode(_read(parser, options.file))
            rows = read_setups(text, options.kind, options.command_line.formats)
            return _answer_all(options, list(rows), console)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader left, as `head` does. Keep Python from failing again on its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0


def _read(parser: argparse.ArgumentParser, file: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        parser.error(f"can't read {file}: {error.strerror}")


def _load_solver(rules: Rules[Any], console: Console) -> None:
    if rules.has_solver:
        with console.status("Loading the solver (the first run compiles it)"):
            rules.solver().warm_up()


def _print_puzzles(rules: Rules[Any], count: int, randomness: Random) -> None:
    assert rules.trainer is not None
    for _ in range(count):
        while not (found := rules.trainer.mine(randomness)):
            pass
        state = rules.start(found.setup)
        trap = trap_of(rules, state, found.solution)
        more = {
            "solution": found.solution,
            "decisions": found.decisions,
            "natural": trap and trap["move"],
            "theme": theme_of(rules, trap and trap["reason"]) or None,
            "reason": trap and str(say_reason(rules, state, trap["move"], trap["reason"])),
        }
        print(json.dumps(found.setup | more), flush=True)


def _answer_all(options: argparse.Namespace, rows: list[Found], console: Console) -> int:
    if not rows:
        console.print("The input holds no setup: it is empty, or only comments.")
        return 1
    _load_solver(options.rules, console)
    outcome, outcomes = COMMANDS[options.command].outcome, Counter[str]()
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
            outcomes["bad" if "error" in result else outcome(result)] += 1
    console.print(", ".join(f"{count} {name}" for name, count in outcomes.most_common()))
    return 1 if outcomes["bad"] else 0


def _answer(options: argparse.Namespace, found: Found) -> Json:
    rules, id = options.rules, found.setup.get("id")
    try:
        setup = _completed(options, found)
        state = rules.start(setup)
    except Refusal as refusal:
        format = "" if found.format in (None, SETUP, JSON) else f"{found.format}: "
        return {"id": id, "error": f"line {found.line}: {format}{refusal}"}
    job = Job(rules, options.command_line, setup, state, options.seconds, options.search)
    started = time.perf_counter()
    result = COMMANDS[options.command].run(job)
    if remarks := [*found.remarks, *rules.remarks(setup)]:
        result["remarks"] = [str(remark) for remark in remarks]
    return {"id": id, **result, "seconds": round(time.perf_counter() - started, 6)}


def _completed(options: argparse.Namespace, found: Found) -> Json:
    """The setup with the options that it lacks and, to review an export, its game's moves."""
    if found.fault:
        raise Refusal(found.fault)
    setup = dict(found.setup)
    for option in options.command_line.options:
        if setup.get(option.name) is None:
            setup[option.name] = option.value_from(vars(options))
    is_replayed = options.command == "review" and found.played
    if is_replayed and isinstance(first := setup.get("moves") or [], list):
        setup["moves"] = [*first, *found.played]
    return setup
