from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.accounts.services import invitations
from games.admin.base import StaffAdmin, moderator
from games.models import Invitation


class InvitationForm(forms.ModelForm):  # type: ignore[type-arg]
    days = forms.IntegerField(
        label=_("Days until it expires"), initial=7, min_value=1, max_value=365
    )

    class Meta:
        model = Invitation
        fields = ("note", "places")


@admin.register(Invitation)
class InvitationAdmin(StaffAdmin):
    list_display = ("__str__", "note", "is_usable", "used", "places", "expires_at")
    ordering = ("-id",)
    actions = ("withdraw",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.list_display[1:] if obj else ("note", "places", "days")

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        return super().get_form(request, obj, *args, **kwargs) if obj else InvitationForm

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"show_save_and_continue": False, "show_save_and_add_another": False}
        context["title"] = gettext("Invitation")
        if (invitation := context["original"]) and self.is_usable(invitation):
            context["link"] = request.build_absolute_uri(invitation.get_absolute_url())
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        days = form.cleaned_data["days"]
        invitations.issue(moderator=moderator(request), invitation=obj, days=days)

    def log_addition(self, request: HttpRequest, obj: Invitation, message: Any) -> Any:
        """Does nothing, as the service has already logged the new invitation."""

    def response_add(self, request: HttpRequest, obj: Invitation, *args: Any, **kw: Any) -> Any:
        return redirect("admin:games_invitation_change", obj.pk)

    view_on_site = False

    @admin.display(description=_("usable"), boolean=True)
    def is_usable(self, invitation: Invitation) -> bool:
        return invitation.used < invitation.places and invitation.expires_at > timezone.now()

    @admin.action(description=_("Withdraw"))
    def withdraw(self, request: HttpRequest, queryset: QuerySet[Invitation]) -> None:
        staff = moderator(request)
        count = sum(invitations.withdraw(moderator=staff, invitation=each) for each in queryset)
        self.message_user(request, gettext("Invitations withdrawn: %(count)s.") % {"count": count})
