"""Reads what a device sends. Nothing in it is trusted."""

import json
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar
from uuid import UUID

from django import forms
from django.utils import timezone

from engine.contract import Json, Refusal, Rules
from engine.registry import GAMES, UnknownRules, rules_for
from engine.text import Text, excerpt
from games import actions, limits
from games.deals.setups import own_deals, variant_for
from games.imports.upload import SentStep, StepRefused, Upload
from games.kinds import KINDS, winnable_variants
from games.kinds.base import Kind, Variant
from games.refusals import Code, RequestError
from games.web.forms import VariantForm

T = TypeVar("T")

OLDEST = timedelta(days=365)
"""No game is taken to have ended longer ago than this, or to have lasted longer."""
LONGEST_ACTION = 32
STEP_WORDS = {actions.UNDO, actions.REDO, actions.RESTART, actions.RESIGN}
SETUP_DEPTH = 3
"""A setup holds a tableau, which holds columns."""


class DealsForm(VariantForm):
    count = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=limits.OFFLINE_DEALS_AT_ONCE,
        initial=limits.OFFLINE_DEALS_AT_ONCE,
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["variant"].required = True

    def served(self) -> list[Variant]:
        return winnable_variants()


def read_upload(body: bytes) -> Upload:
    """Raises `RequestError`, naming the field or the step at fault."""
    try:
        sent = json.loads(body)
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, dict):
        raise _malformed(Text("A game must be a JSON object."))
    try:
        id = UUID(_required(sent, "id", str))
    except ValueError:
        raise _malformed(Text("“id” must be a UUID.")) from None
    if (kind := KINDS.get(_required(sent, "kind", str))) is None:
        raise _malformed(Text("“kind” must be one of: %(all)s.", all=", ".join(KINDS)))
    steps, given = _read_steps(_required(sent, "steps", list)), _required(sent, "setup", dict)
    try:
        variant, setup = _read_cards(kind, given)
        rules = _read_rules(variant, _optional(sent, "rules", int))
        if moves := _optional(given, "moves", list):
            setup["moves"] = _read_line(rules, moves)
    except Refusal as refusal:
        raise _malformed(refusal.reason) from None
    seconds = _optional(sent, "playing_seconds", int, float)
    if seconds is not None and not seconds >= 0:
        raise _wrong("playing_seconds")
    owner, assisted = _optional(sent, "owner", str), _optional(sent, "assisted", bool)
    return Upload(id, owner or "", variant, rules, setup, steps, bool(assisted), seconds)


def _read_cards(kind: Kind, given: Json) -> tuple[Variant, Json]:
    """The setup in its stored form, less its moves, and the variant that it belongs to."""
    if _is_deeper(given, SETUP_DEPTH) or len(json.dumps(given)) > limits.DEAL_TEXT_BYTES:
        raise _wrong("setup")
    if kind.read_problem:
        return kind.read_problem(given)
    if not kind.own_deals:
        raise Refusal(Text("This game takes no deals of your own."))
    setup = own_deals(kind).normalise(given)
    if not (variant := variant_for(kind, setup)):
        raise Refusal(Text("No variant has these options."))
    return variant, setup


def _is_deeper(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_is_deeper(part, depth - 1) for part in parts)


def _read_rules(variant: Variant, revision: int | None) -> Rules[Any]:
    try:
        return rules_for(variant.kind, variant.revision if revision is None else revision)
    except UnknownRules:
        raise Refusal(
            Text(
                "Revision %(given)s of the rules is unknown. The latest here is %(latest)s.",
                given=excerpt(revision),
                latest=GAMES[variant.kind].revision,
            )
        ) from None


def _read_line(rules: Rules[Any], moves: list[Any]) -> list[str]:
    if len(moves) > limits.MOVES_IN_A_SETUP:
        raise Refusal(Text("There are over %(most)s moves.", most=limits.MOVES_IN_A_SETUP))
    if not all(isinstance(move, str) for move in moves):
        raise _wrong("moves")
    return [rules.read_move(move) for move in moves]


def _read_steps(sent: list[Any]) -> list[SentStep]:
    """The player's own steps. The replay makes the automatic ones afresh."""
    if len(sent) > limits.IMPORT_STEPS:
        raise _malformed(limits.IMPORT_TOO_LONG)
    steps = []
    for number, step in enumerate(sent, 1):
        try:
            if not isinstance(step, dict):
                raise _wrong("action")
            if not _optional(step, "auto", bool):
                steps.append(_read_step(number, step))
        except RequestError as error:
            raise StepRefused(error.code, number, error.reason) from None
    return _in_time(steps)


def _read_step(number: int, step: Json) -> SentStep:
    action = _required(step, "action", str)
    if len(action) > LONGEST_ACTION:
        raise _wrong("action")
    written = _optional(step, "at", str)
    try:
        at = timezone.now() if written is None else datetime.fromisoformat(written)
    except ValueError:
        raise _malformed(Text("“at” must be a time in ISO 8601.")) from None
    word = action.strip().lower()
    action = word if word in STEP_WORDS else action
    if action in actions.WORDS - STEP_WORDS:
        raise _malformed(
            Text("A step is a move, or one of: %(all)s.", all=", ".join(sorted(STEP_WORDS)))
        )
    at = at.replace(tzinfo=at.tzinfo or UTC)
    return SentStep(number, action, at, _optional(step, "safe", bool))


def _in_time(steps: list[SentStep]) -> list[SentStep]:
    """Mends a wrong clock. The steps keep their gaps, but run forwards and end in the past year."""
    if not steps:
        return []
    now, later = timezone.now(), steps[-1].at
    end = later.astimezone(UTC) if now - OLDEST <= later <= now else now
    mended, before_end = [], timedelta()
    for step in reversed(steps):
        before_end = min(before_end + max(later - step.at, timedelta()), OLDEST)
        mended.append(step._replace(at=end - before_end))
        later = step.at
    return mended[::-1]


def _optional(sent: Json, name: str, *types: type[T]) -> T | None:
    value: T | None = sent.get(name)
    if value is not None and type(value) not in types:
        raise _wrong(name)
    return value


def _required(sent: Json, name: str, wanted: type[T]) -> T:
    if (value := _optional(sent, name, wanted)) is None:
        raise _wrong(name)
    return value


def _wrong(name: str) -> RequestError:
    return _malformed(Text("“%(name)s” is missing, or is not in the right form.", name=name))


def _malformed(reason: Text) -> RequestError:
    return RequestError(Code.MALFORMED, reason)
