"""Posing a peg problem, to play it or to solve it."""

from typing import Any

from django import forms
from django.utils.translation import gettext

from engine import pegs
from engine.contract import Refusal, Unreadable
from engine.pegs import lines, puzzles
from engine.pegs.boards import BOARDS
from engine.pegs.state import State
from games.forms.base import OneOf
from games.forms.starts import StartForm
from games.kinds.base import NewGame
from games.kinds.pegs import new_game
from games.refusals import say

MAX_HOLES_TEXT = 1000


class HolesInput(forms.TextInput):
    """Takes one list, or the field repeated for each hole."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return " ".join(data.getlist(name))


class PegsForm(forms.Form):
    """A catalogue puzzle, a full board less one peg, or any start and target. Gives `setup`."""

    puzzle = OneOf(puzzles.PUZZLES, default="")
    board = OneOf(BOARDS, default=next(iter(BOARDS)))
    diagonal = OneOf(["0", "1", "on", "true", "false"], default="")
    vacate = forms.CharField(required=False, max_length=2)
    start = forms.CharField(required=False, max_length=MAX_HOLES_TEXT, widget=HolesInput)
    target = forms.CharField(required=False, max_length=MAX_HOLES_TEXT, widget=HolesInput)

    setup: dict[str, Any]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        board = data["board"] or self.fields["board"].initial
        try:
            if data["puzzle"]:
                setup = puzzles.PUZZLES[data["puzzle"]].setup
            elif data["vacate"]:
                setup = puzzles.vacate(board, data["vacate"])
            else:
                setup = {"board": board, "start": data["start"], "target": data["target"]}
            if data["diagonal"]:
                setup = setup | {"diagonal": data["diagonal"] in ("1", "on", "true")}
            self.setup = pegs.normalise(setup)
        except Unreadable as refusal:
            raise forms.ValidationError(say(refusal.reason)) from None


class LineForm(PegsForm):
    """A problem, and a line of play as someone wrote it."""

    moves = forms.CharField(required=False, strip=False, max_length=lines.MAX_LENGTH)


class SolverForm(LineForm):
    """Gives `reached`, the position after the line, which must be legal."""

    shortest = OneOf(["0", "1"], default="0")

    reached: State

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        try:
            self.reached = pegs.RULES.start(self.setup | {"moves": self.cleaned_data["moves"]})
        except Refusal as refusal:
            raise forms.ValidationError(say(refusal.reason)) from None


class HolesForm(forms.Form):
    """A start or a target, listed or drawn."""

    board = OneOf(BOARDS)
    part = OneOf(["start", "target"])
    text = forms.CharField(required=False, max_length=MAX_HOLES_TEXT)


class PegsStartForm(StartForm, PegsForm):
    def clean(self) -> None:
        super().clean()
        if not self.errors and pegs.RULES.won(pegs.RULES.start(self.setup)):
            raise forms.ValidationError(gettext("This problem is already solved."))

    def new_game(self, data: dict[str, Any]) -> NewGame:
        return new_game(self.setup, data["puzzle"] or None)
