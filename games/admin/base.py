from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import cached_property

from games import policy
from games.models import Player

PAGES_AHEAD = 10


def moderator(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


class LookaheadPaginator(Paginator):  # type: ignore[type-arg]
    """Counts only a few pages past the current one: counting a million games is slow."""

    def __init__(self, rows: QuerySet[Any], per_page: int, current: int) -> None:
        super().__init__(rows, per_page)
        self._enough = rows.order_by().values("pk")[: (current + PAGES_AHEAD) * per_page]

    @cached_property
    def count(self) -> int:
        return self._enough.count()


class StaffAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Read-only, and open to all staff with no permission to grant."""

    list_per_page = 25
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_module_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, Player) and policy.is_staff(request.user)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only the listed filters.

        Django would take any column, even hidden cards or a password.
        """
        field, _, test = lookup.partition("__")
        listed = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return field in listed and test in ("", "exact", "gte", "lt")

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        try:
            return super().get_changelist_instance(request)
        except OverflowError as error:  # A date at the very edge of the calendar.
            raise IncorrectLookupParameters from error

    def get_paginator(
        self,
        request: HttpRequest,
        queryset: QuerySet[Any],
        per_page: int,
        *args: Any,
        **kwargs: Any,
    ) -> LookaheadPaginator:
        page = request.GET.get("p", "")
        current = int(page) if page.isdecimal() and len(page) < 8 else 1
        return LookaheadPaginator(queryset, per_page, current)
