"""Empties a player who is leaving, a batch at a time, and then removes them."""

import math
import time

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games import chores, policy, push
from games.clubs.services import members
from games.database import batches, store
from games.events.services import entrants
from games.friends import services as friends
from games.models import Advice, Challenge, Deal, Game, Origin, Pack, Player, Seat, Step, Task
from games.races.services import locks
from games.stats.services import recounts, totals
from games.training.services import attempts as training


def carry_out(player_id: int, seconds: float = math.inf) -> None:
    """Deletes or hands over what the player still has. Two callers may do so at once.

    What is left after `seconds` goes to the next chore.
    """
    departure, until = chores.of_player(Task.DEPART, player_id), time.monotonic() + seconds
    heir_id = departure.values_list("heir", flat=True).first()
    members.part_with(player_id)
    batches.repeat(lambda: _one_batch(player_id) and time.monotonic() < until)
    if chores.put_off(departure, timezone.now()):
        return
    if heir_id and chores.of_player(Task.RECOUNT, heir_id).exists():
        totals.rebuild(heir_id)


@transaction.atomic
def _one_batch(player_id: int) -> bool:
    departure = chores.of_player(Task.DEPART, player_id)
    heir_ids, race_ids = list(departure.values_list("heir", flat=True)), _open_race_ids(player_id)
    if not heir_ids:
        return False
    locks.lock_races(race_ids)
    locked = store.lock_players([player_id, *heir_ids])
    if (player := locked.get(player_id)) is None:
        return False
    if not _open_race_ids(player_id) <= race_ids:  # They joined another before the lock was taken.
        return True
    for race_id in race_ids:
        push.race_changed(race_id)
    if batches.delete_some(player.entries.all()) or batches.delete_some(player.days.all()):
        return True
    if batches.delete_some(player.rating_changes.all()):
        return True
    # Read again, as the heir may have been deleted before the lock was taken.
    heir = locked.get(departure.get().heir_id or 0)
    if _hand_over_seats(player, heir):
        return True
    if friends.hand_over(player, heir):
        return True
    entrants.hand_over(player, heir)
    if training.hand_over(player, heir) if heir else batches.delete_some(player.attempts.all()):
        return True
    if _hand_over_games(player, heir) if heir else _delete_games(player):
        return True
    if heir:
        player.challenges.update(maker=heir)
        Challenge.objects.filter(addressee=player).update(addressee=heir)
        heir.challenges.filter(addressee=heir).update(addressee=None)
        Player.objects.filter(pk=heir.pk).update(
            has_news=heir.has_news or player.has_news,
            takes_challenges=heir.takes_challenges and player.takes_challenges,
        )
    player.delete()
    push.close_sockets(player_id)
    return False


def _open_race_ids(player_id: int) -> set[int]:
    """The unsettled races in which the player has a seat or a game."""
    seats = Seat.objects.filter(Q(player=player_id) | Q(game__player=player_id))
    return set(seats.filter(race__settled_at=None).values_list("race", flat=True))


def _hand_over_seats(player: Player, heir: Player | None) -> bool:
    """Gives a batch of seats to the heir, if any. Returns whether some may be left.

    With no heir, a seat in a race that has begun stays, with no name.
    """
    seats = Seat.objects.filter(
        pk__in=list(player.seats.values_list("pk", flat=True)[: batches.GAMES])
    )
    # A search is not handed over, as the account may be in a quick race of its own.
    kept = seats.exclude(race__is_quick=True, race__starts_at=None)
    count = kept.exclude(race__seats__player=heir).update(player=heir) if heir else 0
    left = seats.filter(player=player)
    count += left.filter(race__starts_at=None).delete()[0] + left.update(player=None)
    return count >= batches.GAMES


def _delete_games(player: Player) -> bool:
    """Deletes a batch of games. Returns whether any may be left.

    Deals that nobody else played go too, unless a player has set that number's par.
    """
    deals = dict(player.games.order_by("finished_at").values_list("pk", "deal")[: batches.GAMES])
    parts = (model.objects.filter(game__in=deals) for model in (Step, Pack, Advice))
    if any(map(batches.delete_some, parts)):
        return True
    Game.objects.filter(pk__in=deals).only("pk").delete()
    unused = Deal.objects.filter(
        pk__in=deals.values(), day=None, games=None, race=None, challenge=None
    )
    unused.filter(Q(number=None) | Q(par_game=None)).only("pk").delete()
    return len(deals) == batches.GAMES


def _hand_over_games(guest: Player, heir: Player) -> bool:
    """Gives a batch of games to the heir. Returns whether any may be left.

    Unfinished ones go first, as their tables are waiting.
    """
    ids = list(guest.games.filter(finished_at=None).values_list("pk", flat=True)[: batches.GAMES])
    finished = guest.games.filter(finished_at__isnull=False).values_list("pk", flat=True)
    if finished_ids := list(finished[: batches.GAMES - len(ids)]):
        recounts.owe(heir.pk)
    ids += finished_ids
    _keep_one_attempt(ids, heir)
    Game.objects.filter(pk__in=ids).update(player=heir)
    chores.ask_for_reviews(heir, finished_ids)
    return len(ids) == batches.GAMES


def _keep_one_attempt(game_ids: list[int], heir: Player) -> None:
    """Where guest and account both tried one deal, keeps the attempt that finished first.

    If neither has finished, the account's does, unless only the guest's has a move.
    """

    def lateness(game: Game) -> tuple[float, bool]:
        return game.finished_at.timestamp() if game.finished_at else math.inf, not game.started_at

    on_numbers = Q(origin=Origin.NUMBERED) & ~policy.PASSED_OVER
    attempts = Game.objects.filter(Q(origin__in=[Origin.DAILY, Origin.CHALLENGE]) | on_numbers)
    attempts = attempts.defer("snapshot")
    own, as_guest = attempts.filter(player=heir), attempts.filter(pk__in=game_ids)
    by_deal = {game.deal_id: game for game in as_guest}
    later = [max(by_deal[it.deal_id], it, key=lateness).pk for it in own.filter(deal__in=by_deal)]
    as_practice = {"origin": Origin.PRACTICE, "deadline": None}
    attempts.filter(pk__in=later).update(**as_practice)
    # Practice on a number's cards, typed in or scouted, has used up the account's first try.
    practised = heir.games.filter(~policy.PASSED_OVER, origin=Origin.PRACTICE).filter(
        deal__fingerprint=OuterRef("deal__fingerprint"),
        mode=OuterRef("mode"),
        created_at__lt=OuterRef("created_at"),
    )
    as_guest.filter(Exists(practised), origin=Origin.NUMBERED).update(**as_practice)
    # The game that a challenge was made from is its maker's attempt.
    as_guest.filter(deal__challenge__first_game__player=heir).update(**as_practice)
    own.filter(deal__challenge__first_game__in=game_ids).update(**as_practice)
