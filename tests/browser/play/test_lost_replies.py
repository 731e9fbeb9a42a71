"""Whatever a table has sent is settled by the server, though the link goes before its reply."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    actions_of,
    agree,
    game_on,
    resign,
    settle,
    sit,
    stock,
    tool,
    until,
)
from tests.factories import klondike_game, play, put_in_position, ranked
from tests.positions import filled, position

DRAWS = ["draw"] * 4


class Link:
    """A table's connection, which fails on the first message that holds some fields."""

    def __init__(self, page, arrives, **fields):
        self.page, self.arrives, self.fields = page, arrives, fields
        self.lost = None
        self.is_open = self.is_down = False
        page.route_web_socket(re.compile("/ws/"), self._connect)

    def _connect(self, socket):
        if self.is_down:
            socket.close()
            return
        server = socket.connect_to_server()

        def send(frame):
            message = json.loads(frame)
            if not self.lost and self.fields.items() <= message.items():
                self.lost, self.is_down = message["id"], not self.arrives
            if not self.is_down:
                server.send(frame)

        def receive(frame):
            if self.lost and json.loads(frame).get("ack") == self.lost and self.arrives:
                self.is_down, self.arrives = True, False
            if not self.is_down:
                socket.send(frame)
                self.is_open = True

        socket.on_message(send)
        server.on_message(receive)

    def cut(self):
        until(self.page, lambda: self.is_down)
        self.page.context.set_offline(True)
        expect(self.page.locator("#offline")).to_be_visible()

    def mend(self):
        self.is_down = False
        self.page.context.set_offline(False)


def table_after(browse, *actions, arrives=True, **fields):
    """The aces show no new card, so taking them back is free."""
    state = filled(position("AS", "AH", "9H", up=(13, 13, 0, 0)))
    game = put_in_position(klondike_game(player := ranked()), state)
    link = Link(browse(player), arrives, **fields)
    page = sit(link.page, play(game, *actions))
    # Until its socket opens, a table sends by HTTP.
    until(page, lambda: link.is_open)
    return game, page, link


def draw_four(page):
    for _ in DRAWS:
        stock(page).click()


def assert_nothing_is_denied(page):
    expect(page.locator("#announcements")).not_to_contain_text(re.compile("not played|dropped"))


@pytest.mark.parametrize("arrives", [True, False], ids=["reply lost", "message lost"])
@pytest.mark.parametrize("action", ["undo", "redo", "restart"])
def test_it_is_played_once_and_so_are_the_draws_made_meanwhile(browse, action, arrives):
    before = ["AS-F", "AH-F", "undo"]
    game, page, link = table_after(browse, *before, arrives=arrives, action=action)
    if action == "restart":
        page.get_by_role("button", name="More").click()
    page.locator(f'[data-command="{action}"]').click()
    link.cut()
    expect(page.locator("#notice")).to_contain_text("No answer yet")
    draw_four(page)
    expect(page.locator("#offline")).to_contain_text("5 moves are waiting")
    link.mend()
    settle(page, 8)
    assert actions_of(game) == [*before, action, *DRAWS]
    assert_nothing_is_denied(page)


@pytest.mark.parametrize("then", ["reload", "another page", "a second table"])
def test_a_lost_undo_is_settled_by_whichever_page_comes_next(browse, then):
    game, page, link = table_after(browse, "AS-F", action="undo")
    tool(page, "undo").click()
    draw_four(page)  # Before the table knows that the link has gone.
    link.cut()
    if then != "a second table":
        page.goto("about:blank")
    link.mend()
    other = page.context.new_page()
    if then == "another page":
        other.goto("/games/")
        expect(other.locator(".in-progress")).to_contain_text("6 moves")
    else:
        settle(sit(other, game), 6)
    if then == "a second table":
        settle(page, 6)
        assert_nothing_is_denied(page)
    assert_nothing_is_denied(other)
    assert actions_of(game) == ["AS-F", "undo", *DRAWS]


@pytest.mark.parametrize("answer", ["yes", "no", "on another page"])
def test_an_undo_that_needs_agreement_is_still_asked_about(browse, answer):
    game, page, link = table_after(browse, "draw", action="undo")
    tool(page, "undo").click()
    link.cut()
    draw_four(page)
    if answer == "on another page":
        page.goto("about:blank")
        link.mend()
        page.goto("/rules/")
        expect(page.locator("main .alert")).to_contain_text("1 move that you made")
    else:
        link.mend()
        page.locator(f"#confirm-{answer}").click()
        settle(page, 5 + (answer == "yes"))
    game.refresh_from_db()
    undone = ["undo"] * (answer == "yes")
    assert (actions_of(game), game.assisted) == (["draw", *undone, *DRAWS], bool(undone))


@pytest.mark.parametrize("reloads", [False, True])
@pytest.mark.parametrize("arrives", [True, False], ids=["reply lost", "message lost"])
def test_a_resignation_that_was_agreed_to_stands(browse, arrives, reloads):
    game, page, link = table_after(browse, "draw", arrives=arrives, action="resign", ask="never")
    resign(page)
    link.cut()
    stock(page).click()
    expect(page.locator("#notice")).to_contain_text("so it was not played")
    if reloads:
        page.goto("about:blank")
    link.mend()
    if reloads:
        sit(page, game)
    expect(page.locator("#result")).to_be_visible()
    assert actions_of(game) == ["draw", "resign"]


@pytest.mark.parametrize("arrives", [True, False], ids=["reply lost", "message lost"])
@pytest.mark.parametrize("action", ["pause", "resume"])
def test_the_table_and_the_server_agree_on_a_pause(browse, action, arrives):
    _, page, link = table_after(browse, arrives=arrives, action=action)
    page.keyboard.type("s" if action == "pause" else "ss")
    link.cut()
    expect(page.locator("#paused")).to_be_visible(visible=action == "pause")
    link.mend()
    settle(page, 0)
    expect(page.locator("#paused")).to_be_visible(visible=action == "pause")
    assert game_on(page).paused == (action == "pause")
    assert_nothing_is_denied(page)


def test_a_resume_does_not_carry_moves_over_to_a_game_that_has_moved_on(browse):
    game, page, link = table_after(browse, action="resume")
    page.keyboard.type("ss")
    link.cut()
    draw_four(page)
    play(game, "AS-F")
    link.mend()
    expect(page.locator("#notice")).to_contain_text("4 moves made here were dropped")
    assert actions_of(game) == ["AS-F"]


def test_a_hint_that_was_paid_for_is_shown(browse):
    _, page, link = table_after(browse, action="hint", ask="never")
    tool(page, "hint").click()
    agree(page)
    link.cut()
    assert game_on(page).assisted
    link.mend()
    expect(page.locator(".hinted")).to_have_count(1)
    expect(page.locator("#assisted")).to_be_visible()
    assert_nothing_is_denied(page)


def test_a_hint_that_never_arrived_is_not_paid_for_once_play_has_gone_on(browse):
    _, page, link = table_after(browse, arrives=False, action="hint", ask="never")
    tool(page, "hint").click()
    agree(page)
    link.cut()
    draw_four(page)
    link.mend()
    settle(page, 4)
    assert not game_on(page).assisted
