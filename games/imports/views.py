"""What a device that plays offline asks of the server."""

from http import HTTPStatus

from django.http import HttpRequest, JsonResponse
from django.middleware.csrf import get_token
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from engine.text import Text
from games import limits, metrics, sessions
from games.imports import owners
from games.imports.forms import DealsForm, read_upload
from games.imports.services import games
from games.imports.services.deals import hand_out
from games.imports.services.replay import replay
from games.imports.upload import StepRefused
from games.models import Game
from games.refusals import BANNED, Code, RequestError, say
from games.web import errors, visitor
from games.web.forms import cleaned
from games.web.long_reads import long_read

TOO_LARGE = Text("A game can’t be over %(most)s bytes.", most=limits.IMPORT_BYTES)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def device(request: HttpRequest) -> JsonResponse:
    """Says who is here. A POST makes a guest, so that their cookie needn't come with an upload."""
    _refuse_banned(request)
    find = visitor.player_or_new_guest if request.method == "POST" else visitor.player
    owner, former = owners.label_of(find(request)), owners.former_labels(request.session)
    return JsonResponse({"owner": owner, "former": former, "csrf": get_token(request)})


@require_POST
@never_cache
def deals(request: HttpRequest) -> JsonResponse:
    _refuse_banned(request)
    limits.DEALS_READ.spend(visitor.address(request))
    count = cleaned(form := DealsForm(request.POST))["count"]
    return JsonResponse({"deals": hand_out(form.variant, count, visitor.solver_owner(request))})


@require_POST
@never_cache
def import_game(request: HttpRequest) -> JsonResponse:
    # Not `request.body`, which keeps to the smaller limit of every other request.
    body = request.read(limits.IMPORT_BYTES + 1)
    if len(body) > limits.IMPORT_BYTES:
        return _refused(
            RequestError(Code.MALFORMED, TOO_LARGE), HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        )
    try:
        return JsonResponse({"url": _import(request, body).get_absolute_url()})
    except RequestError as refusal:
        return _refused(refusal, errors.status_of(refusal))


def _import(request: HttpRequest, body: bytes) -> Game:
    _refuse_banned(request)
    address, player = visitor.address(request), visitor.player(request)
    limits.NEW_GAMES.spend(address)
    upload = read_upload(body)
    owners.admit(upload.owner, player, request.session)
    if earlier := games.repeat_of(upload, player):
        return earlier
    games.check_deal(upload, player)
    limits.IMPORTED_STEPS.spend(address, len(upload.steps) + len(upload.setup.get("moves", ())))
    with long_read(address, 0):
        replayed = replay(upload)
    # A few steps can set off many automatic ones, which are stored too.
    limits.IMPORTED_STEPS.add(address, replayed.game.version - len(upload.steps))
    player_id = visitor.player_or_new_guest(request).pk
    return games.keep(player_id=player_id, upload=upload, replayed=replayed)


def _refuse_banned(request: HttpRequest) -> None:
    """A banned account looks signed out, and its games would go to a new guest."""
    if sessions.is_banned(request.session):
        raise RequestError(Code.FORBIDDEN, BANNED)


def _refused(refusal: RequestError, status: int) -> JsonResponse:
    metrics.count_refusal(refusal.code)
    step = refusal.number if isinstance(refusal, StepRefused) else None
    reply = {"error": say(refusal.reason), "code": refusal.code, "step": step}
    return JsonResponse(reply, status=status)
