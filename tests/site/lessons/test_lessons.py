"""Every declared lesson, and card lessons that only these tests have."""

from dataclasses import replace

import pytest

from engine.klondike import RULES as KLONDIKE
from engine.lessons import Lesson, Sequel, Step, positions_of
from engine.registry import GAMES
from engine.text import Text
from games.kinds import KINDS
from games.preferences.choices import lesson_preference
from tests.factories import account, client_for
from tests.positions import easy_deal
from tests.site.helpers import body, start
from tests.site.toy.game import KIND as TWINS

WORDS = Text("Words")
DECLARED = [(kind, lesson) for kind in (*KINDS.values(), TWINS) for lesson in kind.lessons]


def lesson_of(*steps, id="short"):
    return Lesson(id, Text("A short lesson"), WORDS, steps, Sequel(WORDS, {}))


def replay(rules, lesson):
    """Plays every accepted move and every hint by the rules. Returns the last step's goal."""
    goal = None
    for step, positions in zip(lesson.steps, positions_of(rules, lesson), strict=True):
        states = {0: rules.start(step.setup) if step.setup else goal}
        for index, position in enumerate(positions):
            for move, leads in position["moves"].items():
                state = states[index]
                for each in (move, *leads["auto"]):
                    state = rules.apply(state, each)
                assert rules.view(state) == positions[leads["to"]]["picture"]["view"]
                states.setdefault(leads["to"], state)
        goal = states[len(step.line)]
        for position in positions:
            at = position
            for _ in positions:
                at = positions[at["moves"][at["hint"]]["to"]] if at["hint"] else at
            if position["hint"]:
                assert (at["done"], at["picture"]["view"]) == (True, rules.view(goal))
            else:
                led_to = [positions[leads["to"]] for leads in position["moves"].values()]
                assert not any(each["hint"] or each["done"] for each in led_to)
    return goal


@pytest.mark.parametrize(("kind", "lesson"), DECLARED, ids=lambda each: each.id)
def test_a_lesson_replays_through_the_rules_and_leads_to_a_game(toy, kind, lesson):
    replay(GAMES[kind.id], lesson)
    client, url = client_for(None), dict(kind.lesson_links)[lesson]
    assert f"<h1>{lesson.title}</h1>" in body(client.get(url))
    assert start(client, kind=kind.id, **lesson.sequel.fields).kind == kind.id


@pytest.mark.parametrize(
    "kind", [each for each in KINDS.values() if each.has_cards], ids=lambda each: each.id
)
def test_a_guided_deal_is_offered_until_it_is_declined_or_finished(kind):
    name, offer = lesson_preference(kind, kind.lessons[0]), f'href="/{kind.id}/lesson/"'
    for state, ticks in (("declined", 0), ("finished", 1)):
        client = client_for(player := account())
        table = start(client, kind=kind.id).get_absolute_url()
        assert offer in body(client.get(table))
        client.post("/preferences/", {name: state})
        elsewhere = client_for(player)
        assert offer not in body(elsewhere.get(table))
        assert body(elsewhere.get("/learn/")).count('class="finished"') == ticks


def test_a_guided_deal_goes_on_from_step_to_step_and_finishes_by_itself():
    setup, moves = easy_deal()
    steps = Step(WORDS, WORDS, tuple(moves[:2]), setup), Step(WORDS, WORDS, tuple(moves[2:]))
    assert KLONDIKE.won(replay(KLONDIKE, lesson_of(*steps)))
    first, second = positions_of(KLONDIKE, lesson_of(*steps))
    assert [list(position["moves"]) for position in first] == [[moves[0]], [moves[1]], []]
    assert second[-2]["moves"][moves[-1]]["auto"]


def test_a_step_may_allow_going_round_the_stock():
    setup, moves = easy_deal(3)
    lesson = lesson_of(Step(WORDS, WORDS, (moves[0],), setup, also=frozenset({"draw"})))
    replay(KLONDIKE, lesson)
    (positions,) = positions_of(KLONDIKE, lesson)
    assert [each["done"] or bool(each["hint"]) for each in positions] == [True] * 10


def test_a_games_first_lesson_needs_no_id_and_an_unknown_one_is_not_found(monkeypatch):
    setup, moves = easy_deal()
    step, client = Step(WORDS, WORDS, (moves[0],), setup), client_for(None)
    kind = replace(KINDS["klondike"], lessons=(lesson_of(step), lesson_of(step, id="second")))
    monkeypatch.setitem(KINDS, kind.id, kind)
    urls = [url for _, url in kind.lesson_links]
    assert urls == ["/klondike/lesson/", "/klondike/lesson/second/"]
    others = ["/klondike/lesson/third/", "/chess/lesson/"]
    assert [client.get(url).status_code for url in urls + others] == [200, 200, 404, 404]
