"""The query strings of the pages that list things."""

from django import forms

from engine.pegs.puzzles import PUZZLES
from games.forms.base import OneOf, day_field, draw_field, page_field
from games.kinds import KINDS
from games.kinds.klondike import WIN_MEASURES, WIN_RATE
from games.kinds.ranking import Period
from games.models import Origin, Status

KLONDIKE_MEASURES = {measure.id: measure for measure in (*WIN_MEASURES, WIN_RATE)}


class LeaderboardFilter(forms.Form):
    kind = OneOf(KINDS, default="klondike")
    draw = draw_field(default="1")
    board = OneOf(KLONDIKE_MEASURES, default="score")
    period = OneOf(Period.values, default=Period.ALL)
    games = OneOf(["unassisted", "all"], default="unassisted")
    deal = OneOf([Origin.RANDOM, Origin.WINNABLE], default=Origin.RANDOM)
    puzzle = OneOf(PUZZLES, default="")
    page = page_field()


class PlayerFilter(forms.Form):
    draw = draw_field(default="")
    mode = OneOf(["draw1", "draw3", "pegs"], default="")
    result = OneOf([Status.WON, Status.LOST], default="")
    page = page_field()


class DailyFilter(forms.Form):
    draw = draw_field(default="")
    day = day_field()
    page = page_field()


class FramesFilter(forms.Form):
    since = forms.IntegerField(required=False, min_value=0, max_value=10**6, initial=0)
