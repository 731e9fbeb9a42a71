"""The forms that start a game or pose a peg problem."""

from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext

from engine import pegs
from engine.contract import Unreadable
from engine.pegs import puzzles
from engine.pegs.boards import BOARDS
from games import policy
from games.forms.base import OneOf, day_field, draw_field
from games.kinds import KINDS
from games.refusals import say
from games.selectors.daily import first_day

MAX_HOLES_TEXT = 1000


class KindForm(forms.Form):
    kind = OneOf(KINDS)


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[UUID]:
        return [forms.UUIDField().clean(each) for each in value or () if each]


class ConsentForm(forms.Form):
    """What may happen to the game in the new one's place."""

    ends = IdsField(required=False)
    resume = OneOf(["0", "1"], default="0")


class AgainForm(forms.Form):
    again = forms.UUIDField()
    version = forms.IntegerField(required=False, min_value=0, initial=0)


class KlondikeForm(forms.Form):
    draw = draw_field(default="1")
    deal = OneOf(["random", "winnable", "daily"], default="random")
    day = day_field()

    def clean_day(self) -> Any:
        day = self.cleaned_data["day"]
        if day and self.cleaned_data.get("deal") != "daily":
            raise forms.ValidationError(gettext("A day goes only with the daily deal."))
        if day and not first_day() <= day <= policy.today():
            raise forms.ValidationError(
                gettext("Daily deals run from %(first)s to today.") % {"first": first_day()}
            )
        return day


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
