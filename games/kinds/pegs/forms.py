"""Posing a peg problem, to play it or to solve it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext

from engine import pegs
from engine.contract import Refusal
from engine.pegs import lines, puzzles
from engine.pegs.boards import BOARDS
from engine.pegs.readings import PARTS, Ambiguous
from engine.pegs.state import State
from games.kinds.base import NewGame
from games.kinds.pegs import new_game
from games.play.forms import StartForm
from games.preferences.choices import CHOICES
from games.refusals import say
from games.web.forms import choice_field


class HolesInput(forms.TextInput):
    """Takes one list, or the field repeated for each hole."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return " ".join(data.getlist(name))


class Written(forms.Field):
    """Text as it was typed. The engine's readers judge it, and say what is wrong in their words."""

    def __init__(self, widget: type[forms.Widget] | None = None) -> None:
        super().__init__(required=False, initial="", widget=widget)

    def to_python(self, value: str | None) -> str:
        return value or ""


class ProblemForm(forms.Form):
    """The fields of a problem, as yet unread."""

    board = choice_field(BOARDS, default=next(iter(BOARDS)))
    diagonal = choice_field(["0", "1", "on", "true", "false"], default="")
    start = Written(HolesInput)
    target = Written(HolesInput)

    def as_written(self) -> dict[str, Any]:
        """The setup, with the default for a board or diagonals that are missing or at fault."""
        data = self.cleaned_data
        return {
            "board": data.get("board") or self.fields["board"].initial,
            "diagonal": data.get("diagonal") in ("1", "on", "true"),
            "start": data["start"],
            "target": data["target"],
        }


class PegsForm(ProblemForm):
    """A catalogue puzzle, a full board less one peg, or any start and target. Gives `setup`."""

    puzzle = choice_field(puzzles.PUZZLES, default="")
    vacate = forms.CharField(required=False, max_length=2)

    setup: dict[str, Any]

    def clean(self) -> None:
        if self.errors:
            return
        data, setup = self.cleaned_data, self.as_written()
        diagonal = {"diagonal": setup["diagonal"]} if data["diagonal"] else {}
        with _refusals_as_errors():
            if data["puzzle"]:
                setup = puzzles.PUZZLES[data["puzzle"]].setup
            elif data["vacate"]:
                setup = puzzles.vacate(setup["board"], data["vacate"])
            self.setup = pegs.normalise(setup | diagonal)


class LineForm(PegsForm):
    """A problem, and a line of play as someone wrote it. Gives `reading`."""

    moves = Written()
    notation = choice_field(CHOICES["notation"], default="")

    reading: lines.Reading

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data, start = self.cleaned_data, pegs.RULES.start(self.setup)
        with _refusals_as_errors():
            is_own = data["notation"] == "algebraic"
            self.reading = lines.read(start, data["moves"], rows_from_top=is_own)


class SolverForm(LineForm):
    """Gives the position after the visitor's `moves`, and the one that the search goes on from."""

    solution = Written()
    """One found earlier, which takes the place of the moves."""
    shortest = choice_field(["0", "1"], default="0")

    opened: State
    reached: State

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        start, solution = pegs.RULES.start(self.setup), self.cleaned_data["solution"]
        with _refusals_as_errors():
            self.opened = lines.follow(start, self.reading)
            self.reached = lines.play(start, solution) if solution else self.opened


class HolesForm(ProblemForm):
    """A problem that is being typed, and which of its parts to read."""

    part = choice_field(PARTS)


class PegsStartForm(StartForm, PegsForm):
    def clean(self) -> None:
        if self.data.get("variant"):
            self.cleaned_data["puzzle"] = self.variant.options.get("puzzle", "")
        super().clean()
        if not self.errors and pegs.RULES.won(pegs.RULES.start(self.setup)):
            raise forms.ValidationError(gettext("This problem is already solved."))

    def new_game(self, data: dict[str, Any]) -> NewGame:
        return new_game(self.setup, data["puzzle"] or None)


@contextmanager
def _refusals_as_errors() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        reason = refusal.question if isinstance(refusal, Ambiguous) else refusal.reason
        raise forms.ValidationError(say(reason)) from None
