from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.utils.translation import gettext_lazy as _

from games.accounts.services import admin_log
from games.admin.base import StaffAdmin
from games.models import SettingChange


@admin.register(LogEntry)
class LogAdmin(StaffAdmin):
    list_display = fields = ("action_time", "user", "object_repr", "what")
    list_select_related = ("user",)
    search_fields = ("object_repr", "user__username")
    ordering = ("-id",)

    @admin.display(description=_("action"))
    def what(self, entry: LogEntry) -> str:
        return admin_log.read(entry)


@admin.register(SettingChange)
class SettingChangeAdmin(StaffAdmin):
    list_display = fields = ("at", "name", "value")
    ordering = ("-id",)
