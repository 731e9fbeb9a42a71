"""The socket's protocol over plain HTTP, for networks that block websockets."""

from http import HTTPStatus
from uuid import UUID

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.utils.translation import get_language
from django.views.decorators.http import require_POST

from engine.text import Text
from games import limits, policy, sessions
from games.actions import Request
from games.play.exchange import Exchange
from games.play.services import clock
from games.play.services.moves import NOT_YOURS
from games.refusals import BANNED, Code, RequestError
from games.socket import messages
from games.web import visitor
from games.web.access import find_game

SIGNED_OUT = Text("You are signed out. Sign in to go on with this game.")

_STATUS = {Code.MALFORMED: HTTPStatus.BAD_REQUEST, Code.FORBIDDEN: HTTPStatus.FORBIDDEN}


@require_POST
async def act(request: HttpRequest, uuid: UUID) -> JsonResponse:
    language = str(get_language())
    if len(request.body) > limits.FRAME_BYTES:
        refusal = messages.refused(
            RequestError(Code.MALFORMED, messages.TOO_LARGE), None, None, language
        )
        return JsonResponse(refusal, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    try:
        frame = request.body.decode()
    except UnicodeDecodeError:
        frame = None
    try:
        exchange = await sync_to_async(_admit)(request, uuid, language)
        await exchange.count_message()
    except RequestError as error:
        replies = [messages.refused(error, messages.ack_of(frame), None, language)]
    else:
        asked = exchange.read(frame)
        replies = await exchange.reply(asked) if isinstance(asked, Request) else [asked]
    reply, *following = replies
    if following:
        reply["board"] = following[0]
    return JsonResponse(reply, status=_STATUS.get(reply.get("code", ""), HTTPStatus.OK))


def _admit(request: HttpRequest, uuid: UUID, language: str) -> Exchange:
    game, player = find_game(uuid), visitor.player(request)
    if player is None or not policy.may_watch(player, game):
        reason = NOT_YOURS if player else SIGNED_OUT
        raise RequestError(
            Code.FORBIDDEN, BANNED if sessions.is_banned(request.session) else reason
        )
    is_owner = policy.owns(player, game)
    # Back to the pool before the exchange takes its own, or a crowd of requests would deadlock.
    connection.close()
    address = visitor.address(request)
    return Exchange(
        game.pk, player.pk, address, is_owner, language, clock.POLLING_LEASE, game.version
    )
