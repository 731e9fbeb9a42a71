"""Error pages, or `{"error": …}` for scripts that ask for JSON."""

import logging
from http import HTTPStatus

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext

from games import metrics
from games.refusals import CANNOT_SAVE, Code, RequestError, say
from games.socket import messages

logger = logging.getLogger(__name__)

_STATUS = {
    Code.FORBIDDEN: HTTPStatus.FORBIDDEN,
    Code.FINISHED: HTTPStatus.FORBIDDEN,
    Code.MISSING: HTTPStatus.NOT_FOUND,
    Code.BUSY: HTTPStatus.TOO_MANY_REQUESTS,
    Code.OTHER_OWNER: HTTPStatus.CONFLICT,
}


def status_of(refusal: RequestError) -> HTTPStatus:
    return _STATUS.get(refusal.code, HTTPStatus.BAD_REQUEST)


def refused(request: HttpRequest, refusal: RequestError) -> HttpResponse:
    return _page(request, status_of(refusal), say(refusal.reason), code=refusal.code)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, BadRequest):
        return _page(request, HTTPStatus.BAD_REQUEST, str(exception), code=Code.MALFORMED)
    # Raised before the visitor is known, most often by a host name that isn't ours.
    message = gettext(
        "The request could not be read, or this site does not answer to that host name "
        "(see the ALLOWED_HOSTS setting)."
    )
    return _bare_page(request, HTTPStatus.BAD_REQUEST, message)


def unreadable(request: HttpRequest, status: int) -> HttpResponse:
    message = gettext("The request holds a character that can’t be read or stored.")
    return _bare_page(request, status, message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, HTTPStatus.FORBIDDEN, gettext("This page is not open to you."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, HTTPStatus.NOT_FOUND, gettext("There is nothing at this address."))


def too_many_requests(request: HttpRequest) -> HttpResponse:
    message = gettext("Too many attempts. Wait a minute, then try again.")
    return _page(request, HTTPStatus.TOO_MANY_REQUESTS, message, code=Code.BUSY)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = gettext("The page has expired, or cookies are blocked. Allow them, then reload it.")
    return _page(request, HTTPStatus.FORBIDDEN, message, code=Code.FORBIDDEN)


def database_down(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.error("The database failed: %s", error)
    if request.path.endswith("/actions/"):
        # As on the socket, so that the table says why, and sends the move again.
        ack = messages.ack_of(request.body.decode(errors="replace"))
        reply = messages.refused(
            RequestError(Code.BUSY, CANNOT_SAVE), ack, None, str(get_language())
        )
        reply["error"] = reply["message"]
        return JsonResponse(reply, status=HTTPStatus.SERVICE_UNAVAILABLE)
    return _bare_page(request, HTTPStatus.SERVICE_UNAVAILABLE, say(CANNOT_SAVE))


def wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept", "").startswith("application/json")


def _page(
    request: HttpRequest, status: int, message: str, code: Code | None = None
) -> HttpResponse:
    if code:
        metrics.count_refusal(code)
    if wants_json(request):
        return JsonResponse({"error": message, "code": code or ""}, status=status)
    return render(request, "web/error.html", {"status": status, "message": message}, status=status)


def _bare_page(request: HttpRequest, status: int, message: str) -> HttpResponse:
    """An error page that needs neither the database nor the session."""
    if wants_json(request):
        return JsonResponse({"error": message}, status=status)
    return HttpResponse(render_to_string("500.html", {"message": message}), status=status)
