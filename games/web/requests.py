"""Refuses a request that holds a NUL, which PostgreSQL's text can't."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils import translation

from games.web import errors

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_nul(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.content_type == "multipart/form-data":
            _ = request.body  # First, or parsing the form would use it up. Forms are small.
        fields = [*request.GET.lists(), *request.POST.lists()]
        in_fields = any("\0" in name + "".join(values) for name, values in fields)
        if not in_fields and "\0" not in request.path:
            return get_response(request)
        with translation.override(translation.get_language_from_request(request)):
            # Such a path names nothing that could exist.
            status = HTTPStatus.BAD_REQUEST if in_fields else HTTPStatus.NOT_FOUND
            return errors.unreadable(request, status)

    return middleware
