from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games and players")

    def ready(self) -> None:
        import_module("games.wiring")
        import_module("games.accounts.signals")
        upgrades = import_module("games.ops.upgrades")
        pre_migrate.connect(upgrades.refuse_going_back, sender=self)
        post_migrate.connect(upgrades.finish_migrating, sender=self)
