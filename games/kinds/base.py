"""What the site is told of a game, beyond its rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from django.urls import reverse

from engine.contract import Json
from engine.lessons import Lesson
from engine.registry import GAMES
from games.kinds.milestones import Milestone
from games.kinds.own_deals import OwnDeals
from games.kinds.piles import Pile
from games.kinds.preference import Preference
from games.kinds.ranking import Measure
from games.kinds.solving import Bots, Budgets
from games.models import Origin

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SCORE_BANDS = 10


@dataclass(frozen=True)
class Variant:
    """One way to play a game, whose stats and leaderboards are never mixed with another's."""

    id: str
    """No other game's variant has it. It is stored as a game's `mode`, and so never changed."""
    kind: str
    name: "StrOrPromise"
    options: Mapping[str, str] = field(default_factory=dict)
    """Other fields that choose it, in a form or a query string."""
    revision: int = 1
    """Of the rules that its new games are played by."""
    measures: tuple[Measure, ...] = ()
    shuffle: Callable[[Random], Json] | None = None
    """Makes a setup. A puzzle has none."""
    setup: Json | None = field(default=None, compare=False)
    """A puzzle's."""
    numbered: Callable[[int], Json] | None = None
    """Makes the setup of one of the game's `numbers`. It holds that as its `number`."""
    has_winnable_deals: bool = False
    """Whether the solver keeps winnable deals ready for it. Races need them."""
    easy_deal: Callable[[Random], Json | None] | None = None
    """One try at a winnable setup with no solver, where the quick hints seldom win a shuffle."""
    first_deal: Callable[[Random], Json] | None = None
    """Makes an easy, winnable setup with no solver, for a player's first game of the kind."""
    has_daily: bool = False
    """Whether one of its winnable deals is picked each day."""
    levels: tuple[str, ...] = ()
    """What its deals can be graded, the easiest first."""
    keeps_balance: bool = False
    """Whether stats add its scores up."""
    scores: range = range(0)
    """Those that a game can end on. Empty if it has no score."""
    par: int | None = None
    """The fewest moves known for a puzzle."""
    is_par_proved: bool = False

    @property
    def has_score(self) -> bool:
        return bool(self.scores)

    @property
    def band_width(self) -> int:
        return -(-len(self.scores) // SCORE_BANDS)

    def band_of(self, score: int) -> int:
        """Which of the few bands of the stats a score falls in."""
        return (score - self.scores.start) // self.band_width if self.has_score else 0


class NewGame(NamedTuple):
    """What a start form asks for. With no `setup`, the site deals one."""

    variant: Variant
    origin: Origin
    setup: Json | None = None
    day: date | None = None
    level: str = ""
    position: str = ""
    """In training, the code of the one to play. The position decides the variant."""
    number: int = 0
    theme: str = ""
    """In training, the theme to pick a position from; empty for any."""
    is_any_variant: bool = False
    """In training, whether only the game was chosen."""


@dataclass(frozen=True)
class Kind:
    id: str
    name: "StrOrPromise"
    variants: tuple[Variant, ...]
    """The first is the default."""
    measures: tuple[Measure, ...] = ()
    """Leaderboards that span its variants."""
    start_form: str = "games.play.forms.ShuffleForm"
    """Where to import a `StartForm` from."""
    urls: str | None = None
    """The module of its own routes, if it has any."""
    page: str | None = None
    """The name of the route that the menu leads to, if that isn't `/<id>/`."""
    more_pages: Callable[[], list[str]] = list
    """The addresses of its own pages that belong in the sitemap."""
    tagline: "StrOrPromise" = ""
    """A few words under its picture."""
    has_cards: bool = True
    preferences: tuple[Preference, ...] = ()
    """Its own, which are offered only at this game."""
    lessons: tuple[Lesson, ...] = ()
    milestones: tuple[Milestone, ...] = ()
    own_deals: OwnDeals | None = None
    """With this its deals can be copied out, brought to play, and, with a solver, solved."""
    read_problem: Callable[[Json], tuple[Variant, Json]] | None = None
    """For a game with no shuffle: a setup's variant, and its stored form less its moves."""
    solver_page: str | None = None
    """The name of its solver's route, if that isn't `/<id>/solver/`."""
    numbers: range = range(0)
    """Those of its numbered deals, each of which has a page and a board."""
    has_par: bool = False
    """Whether each deal keeps the shortest win that the solver or a player has found."""
    par_view: str = "games.deals.views.par.par_line"
    """Where to import the view from that plays a game's par line."""
    budgets: Budgets = field(default_factory=Budgets)
    bots: Bots = field(default_factory=Bots)
    top_pace: float | None = None
    """Moves a second above which a win is held for staff."""
    piles: Callable[[Json | None], list[Pile]] = lambda _view: []
    """For a card game: the piles of a view or, given none, of a table before the deal."""
    holes: Callable[[Json | None], list[str]] | None = None
    """A view's rows, to picture a board: `.` is a hole, `o` a piece, and `*` one on the goal."""
    progress: Callable[[Json], tuple[int, int]] | None = None
    """From a view: how many cards are home, and how many are face down."""
    cards: int = 0
    """How many must go home."""
    face_down: int = 0
    """How many are dealt face down in the columns."""
    tracks_share: bool = False
    """Whether the race track gives a percentage, turned cards included: few cards go home early."""
    columns: tuple[int, ...] = ()
    """How many each column is dealt, for the picture of a deal that is still secret."""
    race_minutes: tuple[int, ...] = (5, 10, 15)
    """The time limits that a race can have. The middle one is the usual."""

    @property
    def url(self) -> str:
        return reverse(self.page) if self.page else reverse("play", args=[self.id])

    @property
    def rules_url(self) -> str:
        return reverse("rules", args=[self.id])

    @property
    def solver_url(self) -> str | None:
        if self.solver_page:
            return reverse(self.solver_page)
        return reverse("solver", args=[self.id]) if self.own_deals and self.has_solver else None

    @property
    def lesson_links(self) -> list[tuple[Lesson, str]]:
        """Each lesson with its address. The first lesson's address has no id."""
        return [
            (lesson, reverse("lesson", args=[self.id, lesson.id] if index else [self.id]))
            for index, lesson in enumerate(self.lessons)
        ]

    @property
    def has_solver(self) -> bool:
        return GAMES[self.id].has_solver

    @property
    def has_training(self) -> bool:
        return GAMES[self.id].trainer is not None

    @property
    def is_shuffled(self) -> bool:
        return self.variants[0].shuffle is not None

    @property
    def hides_cards(self) -> bool:
        return self.face_down > 0

    @property
    def usual_race_minutes(self) -> int:
        return self.race_minutes[len(self.race_minutes) // 2]

    @cached_property
    def by_id(self) -> dict[str, Variant]:
        return {variant.id: variant for variant in self.variants}

    @cached_property
    def options(self) -> dict[str, list[str]]:
        """Each option, with the values that it takes."""
        values: dict[str, dict[str, None]] = {}
        for variant in self.variants:
            for name, value in variant.options.items():
                values.setdefault(name, {})[value] = None
        return {name: list(taken) for name, taken in values.items()}

    def choose(self, fields: Mapping[str, str]) -> Variant | None:
        """The first variant that has every option that the fields give, if they give any."""
        wanted = {name: fields[name] for name in self.options if fields.get(name)}.items()
        return next((v for v in self.variants if wanted and wanted <= v.options.items()), None)
