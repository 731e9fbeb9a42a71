"""The review of a sealed daily, and its exercises, say nothing of the cards that weren't seen."""

from functools import reduce

from engine.klondike import RULES
from games import policy
from tests.factories import client_for, guest, klondike_game, play
from tests.positions import BAD_LUCK, greedy_game
from tests.site.helpers import last_line


def with_unseen_cards_moved(setup, moves):
    end = reduce(RULES.apply, moves, RULES.start(setup))
    unseen = [card for cards, hidden in end.columns for card in cards[:hidden]]
    unseen += end.stock[len(end.stock) - end.unturned :]
    other = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
    piles = [[other.get(it, it) for it in pile] for pile in (*setup["tableau"], setup["stock"])]
    return setup | {"tableau": piles[:-1], "stock": piles[-1]}


def all_that_is_told(setup, moves):
    game = klondike_game(player := guest(), setup, origin="daily", day=policy.today())
    path, client = play(game, *moves, "resign").get_absolute_url(), client_for(player)

    def tried(at, move):
        return last_line(client.post(f"{path}review/try/", {"at": at, "moves": move}))["result"]

    review = last_line(client.post(f"{path}review/run/"))["result"]
    mistakes = [moment["at"] for moment in review["moments"] if "better" in moment]
    return review, [tried(at, move) for at in mistakes for move in tried(at, "")["legal"]]


def test_other_unseen_cards_get_the_same_answers(solvers):
    setup, moves = greedy_game(*BAD_LUCK)
    moves = [*moves, *["draw"] * 50]
    review, tries = all_that_is_told(setup, moves)
    assert tries and "overlooked" in {moment["kind"] for moment in review["moments"]}
    assert all_that_is_told(with_unseen_cards_moved(setup, moves), moves) == (review, tries)
