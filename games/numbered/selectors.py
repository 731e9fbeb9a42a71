"""Which numbers a player has solved, and which comes next."""

from django.db.models import QuerySet
from django.urls import reverse

from games import policy
from games.kinds import KINDS
from games.kinds.base import Variant
from games.models import Deal, Game, Level, Player, Status

NUMBERS_A_PAGE = 100
SOLVED, TRIED, IMPOSSIBLE = "solved", "tried", "impossible"


def url_of(variant: Variant, number: int) -> str:
    query = None if variant is KINDS[variant.kind].variants[0] else {"variant": variant.id}
    return reverse("numbered", args=[variant.kind, number], query=query)


def page_from(variant: Variant, start: int) -> range:
    return range(start, min(start + NUMBERS_A_PAGE, KINDS[variant.kind].numbers.stop))


def marks(player: Player | None, variant: Variant, numbers: range) -> dict[int, str]:
    """What is known of these numbers. A win in practice solves one too."""
    ends = numbers.start, numbers.stop - 1
    games = _games(player, variant).filter(deal__number__range=ends)
    tried = games.exclude(policy.PASSED_OVER).values_list("deal__number", flat=True).distinct()
    lost = Deal.objects.filter(mode=variant.id, number__range=ends, level=Level.UNWINNABLE)
    found = (
        (TRIED, tried),
        (SOLVED, tried.filter(status=Status.WON)),
        (IMPOSSIBLE, lost.values_list("number", flat=True)),
    )
    return {number: mark for mark, marked in found for number in marked if number}


def count_solved(player: Player | None, variant: Variant) -> int:
    return _games(player, variant).filter(status=Status.WON).values("deal").distinct().count()


def next_number(player: Player | None, variant: Variant, after: int | None = None) -> int | None:
    """The first number after this one that is neither solved nor known to be impossible.

    With none given, it looks from the number that the player was last dealt.
    """
    if after:
        start = after + 1
    else:
        dealt = _games(player, variant).order_by("-created_at")
        latest = dealt.values_list("deal__number", flat=True).first()
        start = latest or KINDS[variant.kind].numbers.start
    while numbers := page_from(variant, start):
        known = marks(player, variant, numbers)
        if found := next((each for each in numbers if known.get(each, TRIED) == TRIED), None):
            return found
        start = numbers.stop
    return None


def _games(player: Player | None, variant: Variant) -> QuerySet[Game]:
    games = player.games.all() if player else Game.objects.none()
    return games.filter(mode=variant.id, deal__number__isnull=False)
