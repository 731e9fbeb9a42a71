from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.utils.translation import gettext_lazy as _

from games.admin.base import StaffAdmin


@admin.register(LogEntry)
class LogAdmin(StaffAdmin):
    list_display = fields = ("action_time", "user", "object_repr", "what")
    list_select_related = ("user",)
    search_fields = ("object_repr", "user__username")
    ordering = ("-id",)

    @admin.display(description=_("action"))
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message()
