"""A leaderboard's rows, joined in Python: with a template, a page takes 35 ms instead of 17."""

from collections.abc import Sequence
from html import escape
from urllib.parse import quote
from uuid import UUID

from django import template
from django.template.context import RequestContext
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext

from games import policy
from games.models import Game, Player
from games.stats.selectors.leaderboards import LeaderboardPage, Row
from games.templatetags.common import clock, icon, percent, signed
from games.web import visitor

register = template.Library()

_CLASSES = {0: "number ranked", 2: "number optional"}
_SOME_NAME, _SOME_GAME = "~", str(UUID(int=0))
"""Stand-ins, so that each address is worked out once."""


@register.simple_tag(takes_context=True)
def leaderboard_rows(
    context: RequestContext, page: LeaderboardPage, only: Row | None = None
) -> str:
    par = context.get("par") or getattr(context.get("variant"), "par", None)
    viewer = visitor.player(context.request)
    writer = _Writer(context["columns"], viewer, par, context["declared"].cards)
    writer.has_replays = not context.get("hides_replays")
    return mark_safe("\n".join(map(writer.row, [only] if only else page.rows)))


class _Writer:
    """Each method returns HTML, and escapes whatever text it puts there."""

    has_replays = True

    def __init__(
        self, columns: Sequence[str], viewer: Player | None, par: int | None, cards: int
    ) -> None:
        self._columns, self._viewer, self._par, self._cards = columns, viewer, par, cards
        self._player_url = reverse("player", args=[_SOME_NAME])
        self._replay_url = reverse("replay", args=[_SOME_GAME])
        self._replay, self._replay_of = gettext("Replay"), gettext("Replay the game of %(name)s")

    def row(self, row: Row) -> str:
        player, game = row.entry.player, row.entry.game
        has_medal = "result" not in self._columns or (game is not None and game.is_won)
        medal = f' data-rank="{row.rank}"' if has_medal else ""
        return "".join(
            [
                '<tr class="own">' if player == self._viewer else "<tr>",
                f'<td class="number"><span class="rank"{medal}>{row.rank}</span></td>',
                f'<th scope="row" class="grows">{self._name(player, game)}</th>',
                *(self._cell(index, column, row) for index, column in enumerate(self._columns)),
                f'<td class="link">{self._link(player, game)}</td>' if game else "",
                "</tr>",
            ]
        )

    def _name(self, player: Player, game: Game | None) -> str:
        url = self._player_url.replace(_SOME_NAME, quote(player.username))
        badges = [
            player.is_bot and gettext("demo bot"),
            player == self._viewer and gettext("you"),
            game and game.assisted and gettext("Assisted"),
        ]
        marks = "".join(f' <span class="badge">{escape(text)}</span>' for text in badges if text)
        return f'<a href="{url}">{escape(player.username)}</a>{marks}'

    def _cell(self, index: int, column: str, row: Row) -> str:
        game = row.entry.game
        html = escape(_figure(column, row, game))
        if game and column == "moves" and self._par:
            against = {"moves": game.moves, "par": self._par}
            html += " " + render_to_string("stats/against_par.html", against)
        elif game and column == "result" and not game.is_won:
            counts = {"home": game.home, "cards": self._cards}
            title = escape(gettext("%(home)s of %(cards)s cards up") % counts)
            html += f' <small title="{title}">{game.home}/{self._cards}</small>'
            if game.hidden:
                face_down = render_to_string("stats/face_down.html", {"hidden": game.hidden})
                html += f"<br><small>{face_down}</small>"
        return f'<td class="{_CLASSES.get(index, "number")}">{html}</td>'

    def _link(self, player: Player, game: Game) -> str:
        if not (self.has_replays and policy.may_replay(self._viewer, game)):
            return ""
        url = self._replay_url.replace(_SOME_GAME, str(game.uuid))
        title, label = escape(self._replay), escape(self._replay_of % {"name": player.username})
        return (
            f'<a class="icon-button" href="{url}" title="{title}" aria-label="{label}">'
            f"{icon('play')}</a>"
        )


def _figure(column: str, row: Row, game: Game | None) -> str:
    match column:
        case "wins" | "solved":
            return str(row.entry.wins)
        case "deals":
            return str(row.entry.deals)
        case "rating":
            return percent(row.rating)
        case "mean":
            return signed(row.mean, 1)
        case "rate":
            return percent(row.entry.wins, row.entry.deals)
    assert game is not None
    match column:
        case "score":
            return signed(game.score)
        case "time":
            return clock(game.seconds)
        case "moves":
            return str(game.moves)
    return game.get_status_display()
