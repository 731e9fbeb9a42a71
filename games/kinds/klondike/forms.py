"""Bringing a Klondike deal, to play it or to solve it."""

from typing import Any

from django import forms
from django.utils.translation import gettext

from engine.contract import Json, Refusal
from engine.klondike import RULES
from engine.klondike.formats import read_deals, write_deal
from engine.klondike.notation import split_line
from engine.klondike.scoring import VEGAS
from engine.klondike.state import State
from engine.reading.found import Found
from engine.text import Text
from games import limits, policy
from games.kinds.base import NewGame
from games.models import Origin
from games.play.forms import ShuffleForm
from games.refusals import SEALED, Code, RequestError, say
from games.web.forms import choice_field, cleaned

TOO_LARGE = Text(
    "That is over the limit of %(most)s kB. Give fewer deals at a time, or use the command line.",
    most=limits.DEAL_TEXT_BYTES // 1000,
)


class DealForm(forms.Form):
    """One deal of a text in any format. The other fields count where the text is silent."""

    cards = forms.CharField(required=False, strip=False)
    number = forms.IntegerField(required=False, min_value=1)
    draw = choice_field(["1", "3"], default="1")
    scoring = choice_field(["classic", VEGAS], default="classic")
    moves = forms.CharField(required=False)

    count = 0
    """How many deals the text holds, readable or not."""
    found: Found
    remarks: list[Text]
    """How the deal was read, and what else in the text could not be."""
    setup: Json
    position: State

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        # A form sends each line's end as two bytes.
        if len(data["cards"].replace("\r\n", "\n").encode()) > limits.DEAL_TEXT_BYTES:
            raise forms.ValidationError(say(TOO_LARGE))
        deals, others = _deals_and_others(data["cards"])
        deals = deals or others[:1]
        if not deals:
            raise forms.ValidationError(gettext("Paste a deal, or choose a file."))
        self.count = len(deals)
        if (data["number"] or 1) > self.count:
            raise forms.ValidationError({"number": gettext("There is no deal with that number.")})
        self.found = deals[(data["number"] or 1) - 1]
        if self.found.fault:
            raise forms.ValidationError(say(_placed(self.found, self.found.fault)))
        self.remarks = [*self.found.remarks, *_unread([*deals, *others])]
        try:
            self._set_up(data)
        except Refusal as refusal:
            raise forms.ValidationError(say(_placed(self.found, refusal.reason))) from None

    def _set_up(self, data: dict[str, Any]) -> None:
        given = {"draw": data["draw"] or 1, "scoring": data["scoring"]}
        given["moves"] = split_line(data["moves"])
        given |= {key: value for key, value in self.found.setup.items() if value is not None}
        if isinstance(given["moves"], list) and len(given["moves"]) > limits.MOVES_IN_A_SETUP:
            raise Refusal(Text("There are over %(most)s moves.", most=limits.MOVES_IN_A_SETUP))
        self.position = RULES.start(given)
        dealt = RULES.set_up(given)
        self.setup = {"draw": dealt.draw, "tableau": [list(each.cards) for each in dealt.columns]}
        self.setup["stock"] = list(dealt.stock)
        if policy.is_setup_sealed(self.setup):
            raise forms.ValidationError(say(SEALED))
        if self.position.is_vegas:
            self.setup["scoring"] = VEGAS
        if given["moves"]:
            self.setup["moves"] = [RULES.read_move(move) for move in given["moves"]]


def _deals_and_others(text: str) -> tuple[list[Found], list[Found]]:
    """The deals, readable or not, and the lines that are in no format."""
    deals: list[Found] = []
    others: list[Found] = []
    for found in read_deals(text):
        (deals if found.format else others).append(found)
        if len(deals) > limits.DEALS_IN_A_TEXT:
            message = gettext("That is over %(most)s deals. Give fewer, or use the command line.")
            raise forms.ValidationError(message % {"most": limits.DEALS_IN_A_TEXT})
    return deals, others


def _unread(rows: list[Found]) -> list[Text]:
    """The first fault among the rows, and how many more there are."""
    faults = [_placed(row, row.fault) for row in sorted(rows, key=lambda r: r.line) if row.fault]
    if len(faults) > 1:
        faults[1:] = [Text("Other parts that can’t be read: %(count)s.", count=len(faults) - 1)]
    return faults


def _placed(found: Found, reason: Text) -> Text:
    if found.format is None:
        return Text("Line %(line)s: %(why)s", line=found.line, why=reason)
    return Text(
        "%(format)s, line %(line)s: %(why)s", format=found.format, line=found.line, why=reason
    )


class KlondikeStartForm(ShuffleForm):
    """A shuffle; or with `cards`, the visitor's own deal as practice."""

    def new_game(self, data: dict[str, Any]) -> NewGame:
        if "cards" not in self.data:
            return super().new_game(data)
        fields = {name: self.data.get(name) for name in DealForm.base_fields}
        cleaned(form := DealForm(fields | dict(self.variant.options)))
        if RULES.won(form.position) or RULES.automatic(form.position):
            raise RequestError(Code.ILLEGAL, Text("The game was already won at that point."))
        variant = self.kind.choose(options_of(form.setup))
        assert variant is not None
        return NewGame(variant, Origin.PRACTICE, form.setup)

    def clean(self) -> None:
        super().clean()
        if "cards" in self.data and self.cleaned_data.get("deal"):
            self.add_error("deal", gettext("Give either a kind of deal or your own cards."))


def options_of(setup: Json) -> dict[str, str]:
    return {"draw": str(setup["draw"]), "scoring": setup.get("scoring", "classic")}


def fields_of(setup: Json) -> dict[str, str]:
    """The shortest that `DealForm` reads as this setup, for an address."""
    moves = {"moves": " ".join(setup["moves"])} if setup.get("moves") else {}
    return {"cards": write_deal(setup, "digits"), **options_of(setup), **moves}
