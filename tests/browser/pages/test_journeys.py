"""Long walks through the site: accounts, replays, the admin, reviews and the daily deal."""

import time
from datetime import timedelta
from functools import cache

from django.db.models import F
from playwright.sync_api import expect

from benchmarks.datasets import deals
from engine.contract import Budget
from engine.klondike import RULES
from engine.selfplay import follow_hints
from games import policy
from games.models import Deal, Game
from games.stats.services import totals
from tests.browser.driving import cards_in, game_on, play_out, resign, sit
from tests.factories import PASSWORD, account, guest, klondike_game, play
from tests.positions import easy_deal, setup_of


def solved(state):
    return RULES.solver().solve(state, Budget(120, time.monotonic))


def own_moves(state):
    """A solution, up to where the server takes over."""
    moves = []
    for move in solved(state).moves:
        if RULES.automatic(state):
            break
        moves.append(move)
        state = RULES.apply(state, move)
    return moves


@cache
def a_blunder():
    """A winnable deal, a few sound moves, and a move that then loses it."""
    for row in (row for row in deals(3) if row["winnable"] and row["peer_ms"] < 1):
        state, moves = RULES.start(row), []
        for move, after in list(follow_hints(RULES, state, RULES.quick_hint))[:12]:
            moves.append(move)
            verdict = RULES.solver().decide(after, Budget(0.05, time.process_time))
            if verdict == "impossible" and len(moves) > 2:
                return setup_of(row), moves
            if verdict != "solvable":
                break
    raise AssertionError("No early blunder in the data")


def test_from_guest_to_leaderboard_to_the_admin(browse):
    moves, game = easy_deal()[1], klondike_game(visitor := guest())
    page = sit(browse(visitor), "/")
    play_out(page, moves[:5])
    page.get_by_role("button", name="Guest").click()
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill("Margot")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    assert game_on(sit(page)) == game
    play_out(page, moves[5:])
    expect(page.locator("#result")).to_contain_text("No. 1 in Best score")
    game.refresh_from_db()

    page.locator("[popovertarget=player-menu]").click()
    page.get_by_role("link", name="My stats").click()
    expect(page.locator(".tiles")).to_contain_text(f"Best score {game.score}")
    expect(page.locator("#history tbody")).to_contain_text("Won")
    page.get_by_role("link", name="Leaderboards").click()
    expect(page.locator("tr.own")).to_contain_text(str(game.score))
    page.get_by_role("link", name="Replay the game of Margot").click()
    expect(page.locator("#move-list li")).to_have_count(game.version + 1)
    page.get_by_label("Show hidden cards").check()
    expect(page.locator("[data-peek]")).to_have_count(21)
    for key in ("PageDown", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Link to this move").click()
    stranger = browse()
    stranger.goto(page.url)
    expect(stranger.locator("#moves")).to_have_text("11")

    admin = browse(account(is_staff=True))
    admin.goto("/admin/")
    admin.get_by_role("link", name="Games", exact=True).click()
    admin.locator("#searchbar").fill("margot")
    admin.keyboard.press("Enter")
    admin.wait_for_url("**q=margot")
    admin.get_by_role("link", name="Replay").click()
    admin.get_by_label("Speed").select_option("8")
    admin.get_by_role("button", name="Play", exact=True).click()
    # This one wait covers a whole game.
    expect(admin.locator(".foundation [data-card]")).to_have_count(52, timeout=120_000)

    sit(page, klondike_game(game.player))
    admin.goto("/admin/games/game/?status__exact=playing")
    admin.get_by_role("link", name="Watch live").click()
    play_out(page, moves[:3])
    expect(admin.locator("#moves")).to_have_text("3")
    assert all(cards_in(admin, pile) == cards_in(page, pile) for pile in ("waste", *"1234567"))
    expect(admin.locator(".board.playable")).to_have_count(0)


def test_a_lost_game_is_reviewed_and_won_from_the_losing_move(browse, server):
    (setup, moves), player = a_blunder(), guest()
    page = sit(browse(player), klondike_game(player, setup))
    play_out(page, [*moves, "draw"])
    resign(page)
    server.wait_for_solvers()
    page.get_by_role("link", name="Could I have won?").click()
    expect(page.locator("#review")).to_contain_text(f"It was lost at move {len(moves)}, which")
    expect(page.locator("#graph .sign").last).to_be_visible()
    expect(page.locator(".arrows polygon.played")).to_be_visible()
    page.get_by_role("button", name="Watch the winning line").click()
    page.get_by_role("button", name="Go to the end").click()
    expect(page.locator(".foundation [data-card]")).to_have_count(52)

    page.get_by_role("button", name="Try again from the start of this line").click()
    state = RULES.load(game_on(sit(page)).snapshot)
    assert state == RULES.start({**setup, "moves": moves[:-1]})
    play_out(page, own_moves(state))
    expect(page.locator("#result")).to_contain_text("You won!")
    assert game_on(page).is_practice


def test_two_accounts_play_the_daily_and_its_replays_open_the_next_day(browse):
    ann, bob = account("ann"), account("bob")
    pages = [browse(player) for player in (ann, bob)]
    for page in pages:
        page.goto("/daily/")
        page.get_by_role("button", name="Play today’s deal").click()
    won, lost = (game_on(sit(page)) for page in pages)
    assert won.deal == lost.deal
    play_out(pages[1], ["draw"])
    for key in "hu":
        pages[1].keyboard.press(key)
        pages[1].locator("#confirm").get_by_role("button", name="Cancel").click()
    resign(pages[1])
    moves = own_moves(RULES.start(won.deal.setup))
    play(won, *moves[:-3])
    play_out(sit(pages[0], won), moves[-3:])
    expect(pages[0].locator("#result")).to_contain_text("No. 1 of 2 in the daily deal")
    expect(pages[0].locator(".site-header .streak.alight")).to_have_text("Daily streak 1")
    expect(pages[0].locator(".waiting-dot")).to_have_count(0)

    assert not game_on(pages[1]).assisted
    page, replay = pages[1], f"{won.get_absolute_url()}replay/"
    page.get_by_role("link", name="Daily standings").click()
    expect(page.locator(".standings tbody th a")).to_have_text(["ann", "bob"])
    own_replay = f"{lost.get_absolute_url()}replay/"
    expect(page.locator(".standings td.link a")).to_have_attribute("href", own_replay)
    assert page.goto(own_replay).status == 200
    assert page.goto(replay).status == 403

    # The date changes: everything so far becomes yesterday's.
    Deal.objects.filter(pk=won.deal_id).update(day=policy.today() - timedelta(1))
    Game.objects.update(
        finished_at=F("finished_at") - timedelta(1), deadline=F("deadline") - timedelta(1)
    )
    totals.rebuild(ann.pk)
    page.goto(f"/daily/?day={policy.today() - timedelta(1)}")
    page.get_by_role("link", name="Replay the game of ann").click()
    expect(page.locator("#outcome")).to_have_text("Won")
    pages[0].goto("/daily/")
    expect(pages[0].locator(".figures")).to_contain_text("Daily streak 1")
