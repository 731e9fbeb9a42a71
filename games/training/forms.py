from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.registry import GAMES
from engine.training import themes_of
from games.kinds import trained_kinds
from games.kinds.base import Variant
from games.web.forms import VariantForm


class TrainingFilter(VariantForm):
    refusal = _("%(name)s has no training.")

    theme = forms.CharField(required=False, initial="")

    def served(self) -> list[Variant]:
        every = (variant for kind in trained_kinds() for variant in kind.variants)
        return [variant for variant in every if variant.has_winnable_deals]

    def clean(self) -> None:
        super().clean()
        theme = self.cleaned_data.get("theme")
        if theme and not self.errors and theme not in themes_of(GAMES[self.variant.kind]):
            self.add_error("theme", gettext("This game has no such theme."))
