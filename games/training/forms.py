from django.utils.translation import gettext_lazy as _

from games.kinds import trained_kinds
from games.kinds.base import Variant
from games.web.forms import VariantForm


class TrainingFilter(VariantForm):
    refusal = _("%(name)s has no training.")

    def served(self) -> list[Variant]:
        return [variant for kind in trained_kinds() for variant in kind.variants]
