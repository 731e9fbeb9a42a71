"""The arguments: each game gets the commands that it has the parts for, and its own options."""

import argparse
import math
from typing import Any

from engine.cli import commands
from engine.command_line import CommandLine
from engine.contract import Rules
from engine.registry import COMMAND_LINES, GAMES

DEFAULT_SECONDS = 10.0


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m engine", description="Solve, play or review the games in a file."
    )
    games = parser.add_subparsers(dest="kind", required=True)
    for kind, rules in GAMES.items():
        game = games.add_parser(kind, help=f"the commands for {kind}")
        _add_commands(game, rules, COMMAND_LINES.get(kind, CommandLine()))
    return parser


def _add_commands(game: argparse.ArgumentParser, rules: Rules[Any], own: CommandLine) -> None:
    game.set_defaults(rules=rules, command_line=own, search=None)
    actions = game.add_subparsers(dest="command", required=True)

    def add(name: str, purpose: str) -> argparse.ArgumentParser:
        return actions.add_parser(name, help=purpose, description=purpose)

    for name, command in commands.COMMANDS.items():
        if command.suits(rules):
            _add_file_arguments(add(name, command.purpose), command, own)
    if rules.trainer:
        action = add("puzzles", "mine training positions from fresh deals")
        action.add_argument("--count", type=_count, required=True, metavar="N", help="how many")
        action.add_argument("--seed", metavar="S", help="the same seed gives the same positions")
    if rules.has_solver:
        add("compile", "compile the solver now, so that later runs start quickly")


def _add_file_arguments(
    action: argparse.ArgumentParser, command: commands.Command, own: CommandLine
) -> None:
    others = ", or deals as other programs write them" if own.formats.texts else ""
    action.add_argument(
        "file", metavar="FILE", help=f"setups or exports in JSON{others}; - is standard input"
    )
    action.add_argument(
        "--seconds",
        type=_seconds,
        default=DEFAULT_SECONDS,
        metavar="S",
        help=f"the budget for each {command.unit} (default: %(default)s)",
    )
    for option in own.options:
        action.add_argument(f"--{option.name}", type=int, choices=option.choices, help=option.help)
    for search in own.searches if command.run is commands.solve else ():
        action.add_argument(
            f"--{search.name}", dest="search", action="store_const", const=search, help=search.help
        )


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number of seconds")
    return seconds


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number of positions")
    return int(text)
