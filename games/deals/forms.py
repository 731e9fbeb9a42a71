"""Bringing a deal of any card game, to play it or to solve it."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext

from engine.command_line import CommandLine
from engine.contract import Json, Refusal
from engine.reading.found import Found
from engine.reading.rows import Formats, read_setups
from engine.registry import COMMAND_LINES, GAMES
from engine.text import Text
from games import limits, policy
from games.deals.setups import options_of, own_deals, variant_for
from games.kinds import KINDS
from games.kinds.base import Kind, Variant
from games.refusals import SEALED, say

TOO_LARGE = Text(
    "That is over the limit of %(most)s kB. Give fewer deals at a time, or use the command line.",
    most=limits.DEAL_TEXT_BYTES // 1000,
)


class NumberField(forms.IntegerField):
    """One of a game's numbers, as people write it: `617`, `#617` or `11,982`."""

    def __init__(self, kind: Kind) -> None:
        super().__init__(required=False)
        self.numbers = kind.numbers

    def to_python(self, value: Any) -> int | None:
        if not (text := str(value or "").strip()):
            return None
        if not self.numbers:
            raise forms.ValidationError(gettext("This game has no numbered deals."))
        found = re.fullmatch(r"#?\s*([0-9]{1,20}|[0-9]{1,3}(?:[,.\s][0-9]{3}){1,6})", text)
        if found and (number := int(re.sub(r"\D", "", found[1]))) in self.numbers:
            return number
        message = gettext("Deals are numbered from %(first)s to %(last)s.")
        raise forms.ValidationError(message % {"first": self.numbers[0], "last": self.numbers[-1]})


class DealForm(forms.Form):
    """Reads one deal from a text in any format.

    The `moves` and variant fields supply what the text leaves out.
    """

    cards = forms.CharField(required=False, strip=False)
    number = forms.IntegerField(required=False, min_value=1)
    moves = forms.CharField(required=False)

    count = 0
    """How many deals the text holds, readable or not."""
    found: Found
    remarks: list[Text]
    """How the deal was read, and what else in the text could not be."""
    setup: Json
    position: Any

    def __init__(self, variant: Variant, data: Any) -> None:
        super().__init__(data)
        self.variant, self.kind = variant, KINDS[variant.kind]
        self.reader = COMMAND_LINES.get(variant.kind, CommandLine())

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        # A form sends each line's end as two bytes.
        if len(data["cards"].replace("\r\n", "\n").encode()) > limits.DEAL_TEXT_BYTES:
            raise forms.ValidationError(say(TOO_LARGE))
        deals, others = _deals_and_others(data["cards"], self.kind.id, self.reader.formats)
        deals = deals or others[:1]
        if not deals:
            raise forms.ValidationError(gettext("Paste a deal, or choose a file."))
        self.count = len(deals)
        if (data["number"] or 1) > self.count:
            raise forms.ValidationError({"number": gettext("There is no deal with that number.")})
        self.found = deals[(data["number"] or 1) - 1]
        if self.found.fault:
            raise forms.ValidationError(say(_located(self.found, self.found.fault)))
        self.remarks = [*self.found.remarks, *_unread([*deals, *others])]
        try:
            self._set_up(data)
        except Refusal as refusal:
            raise forms.ValidationError(say(_located(self.found, refusal.reason))) from None

    def _set_up(self, data: dict[str, Any]) -> None:
        rules, declared = GAMES[self.kind.id], own_deals(self.kind)
        given = options_of(self.variant) | {"moves": declared.split_line(data["moves"])}
        given |= {key: value for key, value in self.found.setup.items() if value is not None}
        if isinstance(given["moves"], list) and len(given["moves"]) > limits.MOVES_IN_A_SETUP:
            raise Refusal(Text("There are over %(most)s moves.", most=limits.MOVES_IN_A_SETUP))
        self.position, self.setup = rules.start(given), declared.normalise(given)
        if policy.is_setup_sealed(self.setup):
            raise forms.ValidationError(say(SEALED))
        if not (variant := variant_for(self.kind, self.setup)):
            raise Refusal(Text("No variant has these options."))
        self.variant = variant
        self.remarks += rules.remarks(given)
        if given["moves"]:
            self.setup["moves"] = self.reader.moves_of(rules, given)


def _deals_and_others(text: str, kind: str, formats: Formats) -> tuple[list[Found], list[Found]]:
    """The deals, readable or not, and the lines that are in no format."""
    deals: list[Found] = []
    others: list[Found] = []
    for found in read_setups(text, kind, formats):
        (deals if found.format else others).append(found)
        if len(deals) > limits.DEALS_IN_A_TEXT:
            message = gettext("That is over %(most)s deals. Give fewer, or use the command line.")
            raise forms.ValidationError(message % {"most": limits.DEALS_IN_A_TEXT})
    return deals, others


def _unread(rows: list[Found]) -> list[Text]:
    """The first fault among the rows, and how many more there are."""
    faults = [_located(row, row.fault) for row in sorted(rows, key=lambda r: r.line) if row.fault]
    if len(faults) > 1:
        faults[1:] = [Text("Other parts that can’t be read: %(count)s.", count=len(faults) - 1)]
    return faults


def _located(found: Found, reason: Text) -> Text:
    if found.format is None:
        return Text("Line %(line)s: %(why)s", line=found.line, why=reason)
    return Text(
        "%(format)s, line %(line)s: %(why)s", format=found.format, line=found.line, why=reason
    )
