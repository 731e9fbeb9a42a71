"""The engine in the browser answers as the server does."""

from random import Random

import pytest

from benchmarks.offline import turn_on
from engine.registry import GAMES
from games.kinds import KINDS
from games.models import Deal, Origin
from games.offline.pages import playable_variants
from games.play.services.start import start_game
from tests.factories import client_for, guest

ACTIONS = 50
CLOCKS = ("seconds", "playing_seconds")
PLAY = """async ([variant, setup, messages]) => {
  const site = document.querySelector("script[src$='pages/site.js']").src;
  const { deal } = await import(new URL("../offline/dealer.js", site));
  const { act } = await import(new URL("../offline/engine.js", site));
  const { id } = await deal(variant, { setup, resumes: true });
  const replies = [];
  for (const message of messages) replies.push(await act(id, message, 0));
  return replies;
}"""


def without_clocks(reply):
    return {
        name: without_clocks(value) if name == "board" else value
        for name, value in reply.items()
        if name not in CLOCKS
    }


def played_on_the_server(player, variant, setup, randomness):
    """Each message with its reply: mostly good moves, and then whatever else a table can send."""
    deal = Deal(kind=variant.kind, mode=variant.id, setup=setup)
    game = start_game(player_id=player.pk, deal=deal, origin=Origin.PRACTICE)
    client, rules, exchanged = client_for(player), GAMES[variant.kind], []

    def send(message):
        url, language = f"{game.get_absolute_url()}actions/", {"Accept-Language": "fr"}
        reply = client.post(url, message, "application/json", headers=language).json()
        exchanged.append((message, reply))

    for number in range(ACTIONS):
        game.refresh_from_db()
        state = rules.load(game.snapshot)
        hint, legal = rules.quick_hint(state), rules.legal(state) or ["undo"]
        odd = ["undo", "undo", "redo", "redo", "pause", "look", "nonsense", "44/44", "KS-F"]
        odd += ["hint"] if hint else []
        good = hint.move if hint and hint.move else randomness.choice(legal)
        action = randomness.choice([good, good, randomness.choice(legal), randomness.choice(odd)])
        action = {ACTIONS - 9: "restart", ACTIONS - 2: "resign"}.get(number, action)
        message = {"id": f"m{number}", "version": game.version, "action": action}
        send(message | {"safe": randomness.random() < 0.7})
        if number == ACTIONS // 2:
            send(message)
            send({"id": "late", "version": 0, "action": "undo"})
            game.refresh_from_db()
            send({"id": "asks", "version": game.version, "action": "resign", "ask": "ending"})
    return exchanged


@pytest.fixture
def games(server):
    """Played before the browser starts, as Django's client can't run beside it."""
    player, played = guest(), []
    for seed, variant in enumerate(playable_variants()):
        if variant.shuffle or seed % 30 == 0:
            setup = variant.setup or variant.shuffle(Random(seed))
            exchanged = played_on_the_server(player, variant, setup, Random(seed))
            played.append((variant, setup, exchanged))
    return played


def test_the_replies_to_seeded_games_are_the_servers(games, spares, browse):
    turn_on(page := browse(service_workers="allow", locale="fr"))
    seen = set()
    for variant, setup, exchanged in games:
        replies = page.evaluate(PLAY, [variant.id, setup, [message for message, _ in exchanged]])
        for (message, theirs), ours in zip(exchanged, replies, strict=True):
            assert without_clocks(ours) == without_clocks(theirs), (variant.id, message)
            seen |= {ours.get("code", ours["type"]), *filter(ours.get, ("auto", "reached"))}
    assert {variant.kind for variant, _, _ in games} == set(KINDS)
    assert seen >= {"board", "auto", "reached", "hint", "illegal", "stale", "finished"}
