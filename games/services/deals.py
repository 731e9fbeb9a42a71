"""Makes the deals that games start on. `start_game` stores the ones that are new."""

from datetime import date
from random import SystemRandom

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from engine import klondike, pegs
from engine.contract import Budget, Json, Verdict
from engine.pegs import puzzles
from engine.selfplay import follow_hints
from engine.text import Text
from games.kinds.klondike import mode_of
from games.kinds.pegs import CUSTOM
from games.models import Deal, Origin
from games.refusals import Code, Refused
from games.solving import POOL

SPARES_A_MODE = 20
SECONDS_A_SHUFFLE = 0.25
SEARCH_SECONDS = 2.0


def random_deal(draw: int) -> Deal:
    setup = klondike.shuffle(SystemRandom(), draw)
    return Deal(kind=klondike.RULES.kind, mode=mode_of(draw), setup=setup)


def winnable_deal(draw: int) -> Deal:
    """A spare if there is one, else a fresh search, so that it never waits for the solver."""
    for spare in _spares(draw)[:5]:
        if Deal.objects.filter(pk=spare.pk, spare=True).update(spare=False):
            spare.spare = False
            return spare
    try:
        deal = _solved_deal(draw)
    except Refused:
        deal = None
    return deal or _deal_that_hints_win(draw)


def daily_deal(draw: int, day: date) -> Deal:
    """The same for everyone: when two processes race to pick it, the database keeps one."""
    of_the_day = Deal.objects.filter(kind=klondike.RULES.kind, mode=mode_of(draw), day=day)
    if deal := of_the_day.first():
        return deal
    deal = winnable_deal(draw)
    deal.day = day
    try:
        with transaction.atomic():
            deal.save()
    except IntegrityError:
        return of_the_day.get()
    return deal


def restock(draw: int) -> bool:
    """Adds one spare winnable deal if the mode is short of them."""
    deal = _solved_deal(draw) if _spares(draw).count() < SPARES_A_MODE else None
    if deal:
        deal.spare = True
        deal.save()
    return deal is not None


def peg_deal(setup: Json, puzzle_id: str | None = None) -> tuple[Deal, Origin]:
    """A problem outside the catalogue, or a puzzle with its diagonals switched, is practice."""
    if pegs.RULES.won(pegs.RULES.start(setup)):
        raise Refused(Code.ILLEGAL, Text("This problem is already solved."))
    deal = Deal(kind=pegs.RULES.kind, mode=puzzle_id or CUSTOM, setup=setup)
    puzzle = puzzles.PUZZLES[puzzle_id] if puzzle_id else puzzles.find(setup)
    if puzzle is None or puzzle.setup["diagonal"] != setup["diagonal"]:
        return deal, Origin.PRACTICE
    deal.mode, deal.known_winnable = puzzle.id, True
    return deal, Origin.PUZZLE


def _spares(draw: int) -> QuerySet[Deal]:
    return Deal.objects.filter(spare=True, kind=klondike.RULES.kind, mode=mode_of(draw))


def _solved_deal(draw: int) -> Deal | None:
    rules = klondike.RULES

    def search(budget: Budget) -> Deal | None:
        while not budget.spent():
            deal = random_deal(draw)
            answer = rules.solver().solve(rules.start(deal.setup), budget.share(SECONDS_A_SHUFFLE))
            if answer.verdict == Verdict.SOLVABLE:
                deal.known_winnable = True
                return deal
        return None

    return POOL.submit(search, kind=rules.kind, seconds=SEARCH_SECONDS, owner=None).wait()


def _deal_that_hints_win(draw: int) -> Deal:
    """On the easy side, but it takes no solver: the baseline wins one shuffle in 3 to 8."""
    rules = klondike.RULES
    while True:
        deal = random_deal(draw)
        played = follow_hints(rules, rules.start(deal.setup), rules.quick_hint)
        if any(rules.won(state) for _, state in played):
            deal.known_winnable = True
            return deal
