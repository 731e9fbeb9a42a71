"""Members-only mode for pages. `games.socket.members` does the same for sockets."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from engine.text import Text
from games import policy, sessions
from games.refusals import BANNED, Code, RequestError
from games.web import errors
from games.web.middleware import Handler

OPEN_TO_STRANGERS = {
    "account_login",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "invitation",
    # Static scripts in all but their address.
    "service_worker",
    "translations",
}
"""Every other route is closed, whenever it was added. Static files and probes never get here."""

MEMBERS_ONLY = Text("This site is for its members. Sign in first.")


def members_only(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if policy.may_enter(request.user) or _is_open(request):
            return get_response(request)
        if sessions.is_banned(request.session):
            return errors.refused(request, RequestError(Code.FORBIDDEN, BANNED))
        if errors.wants_json(request):
            return errors.refused(request, RequestError(Code.FORBIDDEN, MEMBERS_ONLY))
        # A form's address would be asked for with GET after the sign-in.
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")

    return middleware


def _is_open(request: HttpRequest) -> bool:
    try:
        return resolve(request.path_info).view_name in OPEN_TO_STRANGERS
    except Resolver404:
        return False
