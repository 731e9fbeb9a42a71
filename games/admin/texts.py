"""Events and nicknames, whose words staff may edit or remove, and the reports of those words."""

from collections.abc import Iterable
from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games import free_text
from games.accounts.services import admin_log
from games.admin.base import StaffAdmin, moderator
from games.admin.together import SharedDealAdmin
from games.events.services import rounds
from games.kinds import title_of, variant_of
from games.models import Event, Nickname, Player, TextReport
from games.moderation.services import texts
from games.refusals import RequestError, say


class FreeTextField(forms.CharField):
    def clean(self, value: Any) -> str:
        is_long = isinstance(self.widget, forms.Textarea)
        tidy = free_text.several_lines if is_long else free_text.one_line
        try:
            return tidy(super().clean(value), self.max_length or 0)
        except RequestError as refusal:
            raise forms.ValidationError(say(refusal.reason)) from None


class TextAdmin(StaffAdmin):
    """Lets staff change one field, which holds what a visitor wrote."""

    text_field: ClassVar[str]
    actions: Any = ("remove_text",)
    ordering = ("-id",)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [name for name in self.fields or () if name != self.text_field]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return db_field.formfield(form_class=FreeTextField, required=False)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        text = form.cleaned_data[self.text_field]
        texts.rewrite(moderator=moderator(request), subject=obj, text=text)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """Does nothing, as the service has already logged the change."""

    @admin.action(description=_("Remove the text"))
    def remove_text(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        _remove(request, queryset)


def _remove(request: HttpRequest, subjects: Iterable[texts.Written]) -> None:
    for subject in subjects:
        texts.rewrite(moderator=moderator(request), subject=subject, text="")


@admin.register(Event)
class EventAdmin(TextAdmin, SharedDealAdmin):
    text_field = "title"
    list_display = ("title", "page", "host", "variant", "pace", "round_count", "created_at")
    list_select_related = ("host",)
    list_filter = ("pace",)
    fields = (*list_display, "players")
    actions = ("remove_text", "finish")

    def played_by(self, player: Player) -> Q:
        return Q(host=player) | Q(pk__in=player.entrants.values("event"))

    @admin.display(description=_("variant"))
    def variant(self, event: Event) -> str:
        return title_of(variant_of(event))

    @admin.display(description=_("players"))
    def players(self, event: Event) -> str:
        present = event.entrants.filter(is_removed=False).select_related("player")
        return ", ".join(f"{it.number}. {it.player or '–'}" for it in present.order_by("number"))

    @admin.action(description=_("End the event"))
    def finish(self, request: HttpRequest, queryset: QuerySet[Event]) -> None:
        for event in queryset.exclude(due_at=None):
            rounds.finish(event.pk)
            admin_log.write(moderator(request), event, admin_log.Act.EVENT_ENDED)


@admin.register(Nickname)
class NicknameAdmin(TextAdmin):
    text_field = "text"
    list_display = ("__str__", "text", "player", "page")
    list_select_related = ("player", "race", "challenge", "event")
    fields = list_display[1:]
    search_fields = ("=text",)

    @admin.display(description=_("page"))
    def page(self, nickname: Nickname) -> str:
        return format_html('<a href="{}">{}</a>', nickname.where.get_absolute_url(), nickname.where)


@admin.register(TextReport)
class TextReportAdmin(StaffAdmin):
    list_display = ("text", "reason", "created_at", "edit")
    list_display_links = None
    list_select_related = ("event", "nickname", "club", "notice")
    fields = list_display
    ordering = ("id",)
    actions = ("remove_text", "let_stand")

    def get_queryset(self, request: HttpRequest) -> QuerySet[TextReport]:
        reports: QuerySet[TextReport] = super().get_queryset(request)
        return reports.filter(is_open=True)

    @admin.display(description=_("Edit"))
    def edit(self, report: TextReport) -> str:
        subject = report.subject
        url = reverse(f"admin:games_{subject._meta.model_name}_change", args=[subject.pk])
        return format_html('<a href="{}">{}</a>', url, subject)

    @admin.action(description=_("Remove the text"))
    def remove_text(self, request: HttpRequest, queryset: QuerySet[TextReport]) -> None:
        _remove(request, {report.subject for report in queryset})

    @admin.action(description=_("Keep the text"))
    def let_stand(self, request: HttpRequest, queryset: QuerySet[TextReport]) -> None:
        for subject in {report.subject for report in queryset}:
            texts.let_stand(moderator=moderator(request), subject=subject)
