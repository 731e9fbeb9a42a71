"""The forms that start a game."""

from typing import Any
from uuid import UUID

from django import forms
from django.utils.module_loading import import_string
from django.utils.translation import gettext

from engine.registry import GAMES
from engine.training import themes_of
from games import limits, policy
from games.daily.forms import DailyFilter, daily_day_field
from games.deals.forms import DealForm, NumberField
from games.kinds import KINDS, title_of
from games.kinds.base import NewGame, Variant
from games.models import Origin
from games.preferences.choices import ANY_LEVEL
from games.refusals import ALREADY_WON, Code, RequestError
from games.web.forms import VariantForm, choice_field, cleaned


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[UUID]:
        return [forms.UUIDField().clean(each) for each in value or () if each]


class ConsentForm(forms.Form):
    """What may happen to the game that is in the new one's slot."""

    ends = IdsField(required=False)
    resume = choice_field(["0", "1"], default="0")


class AgainForm(forms.Form):
    again = forms.UUIDField()
    version = forms.IntegerField(required=False, min_value=0, initial=0)
    then = forms.CharField(required=False, initial="", max_length=limits.LONGEST_TRY)


class StartForm(forms.Form):
    """Reads the rest of a new game, once its variant is known. A kind's `start_form` names one."""

    deal = choice_field([Origin.RANDOM], default=Origin.RANDOM)

    def __init__(self, variant: Variant, data: Any) -> None:
        super().__init__(data)
        self.variant, self.kind = variant, KINDS[variant.kind]

    def new_game(self, data: dict[str, Any]) -> NewGame:
        raise NotImplementedError


class ShuffleForm(StartForm):
    """A shuffle of any card game; or with `cards`, the visitor's own deal as practice."""

    day = daily_day_field()
    position = forms.CharField(required=False, initial="")
    first = choice_field(["0", "1"], default="0")

    def __init__(self, variant: Variant, data: Any) -> None:
        super().__init__(variant, data)
        origins = [Origin.RANDOM, Origin.WINNABLE, Origin.DAILY]
        origins += [Origin.TRAINING] if self.kind.has_training else []
        self.fields["deal"] = choice_field(origins, default=Origin.RANDOM)
        if "cards" not in data:  # With them, it says which of several deals.
            self.fields["number"] = NumberField(self.kind)
        self.fields["level"] = choice_field([ANY_LEVEL, *variant.levels], default=ANY_LEVEL)
        self.fields["theme"] = choice_field(themes_of(GAMES[self.kind.id]), default="")

    def clean(self) -> None:
        data = self.cleaned_data
        if self.data.get("day") and data.get("deal") != Origin.DAILY:
            self.add_error("day", gettext("A day goes only with the daily deal."))
        if data.get("position") and data.get("deal") != Origin.TRAINING:
            self.add_error("position", gettext("A position goes only with training."))
        if data.get("theme") and data.get("deal") != Origin.TRAINING:
            self.add_error("theme", gettext("A theme goes only with training."))
        if data.get("number") and data.get("deal") not in ("", Origin.RANDOM):
            self.add_error("deal", gettext("Give either a kind of deal or a number."))
        if "cards" in self.data and not self.kind.own_deals:
            self.add_error(None, gettext("This game takes no deals of your own."))
        elif "cards" in self.data and data.get("deal"):
            self.add_error("deal", gettext("Give either a kind of deal or your own cards."))
        if self.errors:
            return
        if data["deal"] not in ("", Origin.RANDOM) and not self.variant.has_winnable_deals:
            message = gettext("%(variant)s has random deals only.") % {"variant": self.variant.name}
            self.add_error("deal", message)
        elif data["deal"] == Origin.DAILY and not self.variant.has_daily:
            self.add_error("deal", DailyFilter.refusal % {"name": title_of(self.variant)})
        elif data["level"] not in ("", ANY_LEVEL) and data["deal"] != Origin.WINNABLE:
            self.add_error("level", gettext("A level goes only with a winnable deal."))

    def new_game(self, data: dict[str, Any]) -> NewGame:
        if "cards" in self.data:
            return self._practice()
        if data["number"]:
            return NewGame(self.variant, Origin.NUMBERED, number=data["number"])
        if data["level"] != ANY_LEVEL:
            return NewGame(self.variant, Origin.LEVEL, level=data["level"])
        origin = Origin(data["deal"])
        if origin == Origin.RANDOM and data["first"] == "1" and self.variant.first_deal:
            return NewGame(self.variant, Origin.FIRST)
        day = data["day"] or policy.today() if origin == Origin.DAILY else None
        return NewGame(
            self.variant, origin, day=day, position=data["position"], theme=data["theme"]
        )

    def _practice(self) -> NewGame:
        cleaned(form := DealForm(self.variant, self.data))
        rules = GAMES[self.kind.id]
        if rules.won(form.position) or rules.automatic(form.position):
            raise RequestError(Code.ILLEGAL, ALREADY_WON)
        return NewGame(form.variant, Origin.PRACTICE, form.setup)


def read_new_game(data: Any) -> NewGame:
    """Reads a start form. Raises `BadRequest`, naming each field at fault."""
    chooser = VariantForm(data)
    chooser.fields["kind"].required = not data.get("variant")
    cleaned(chooser)
    variant = chooser.variant
    form: StartForm = import_string(KINDS[variant.kind].start_form)(variant, data)
    return form.new_game(cleaned(form))._replace(is_any_variant=not chooser.named)
