"""What a game provides, so that storage, sockets, replays and reviews can serve any game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any, Generic, NamedTuple, NoReturn, NotRequired, TypedDict, TypeVar

from engine.text import Text, excerpt

Json = dict[str, Any]
S = TypeVar("S")


class Refusal(ValueError):
    """Input that the engine turns down, with a reason fit for a player."""

    def __init__(self, reason: Text) -> None:
        super().__init__(str(reason))
        self.reason = reason


class Unreadable(Refusal):
    """The text is not a move, or the data is not a setup or a snapshot."""


class Illegal(Refusal):
    """The move is well written, but the rules forbid it here."""


def check_format(snapshot: Json, known: int) -> None:
    """Raises `Unreadable` unless the snapshot is in the format that the game writes."""
    if snapshot.get("format") != known:
        raise Unreadable(
            Text("Snapshot format %(format)s is unknown.", format=excerpt(snapshot.get("format")))
        )


class NoSolver(LookupError):
    """The game has no solver. `Rules.has_solver` says so beforehand."""


class OutOfBudget(Exception):
    """The budget ended during work whose result must not depend on the time that it had."""


class Verdict(StrEnum):
    SOLVABLE = "solvable"
    IMPOSSIBLE = "impossible"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    moves: tuple[str, ...] = ()
    """From the position to the goal, already replayed through the rules."""
    reason: Text | None = None


@dataclass(frozen=True)
class Hint:
    move: str | None
    reason: Text
    plan: tuple[str, ...] = ()
    """Every move of the plan that `move` begins, if the hint looks further than one move."""
    win: tuple[str, ...] = ()
    """In training: a new solution that `move` begins, for the next hints to keep to."""
    may_be_undone: bool = False
    """Of a quick hint: whether the solver's next hint could take it back, and so make a loop."""


class Budget:
    """How long a solver may run, on a clock that the caller supplies.

    A solver asks `spent()` every few milliseconds, and adds to `visits` so that another thread
    can show progress.
    """

    def __init__(
        self,
        seconds: float,
        clock: Callable[[], float],
        claim_memory: Callable[[int], bool] = lambda size: True,
    ) -> None:
        self.claim_memory = claim_memory
        """Whether the solver may grow to this many bytes. If not, it may answer `unknown`."""
        self.visits = 0
        self._clock = clock
        self._deadline = clock() + seconds
        self.is_cancelled = False
        self._whole: Budget | None = None

    def cancel(self) -> None:
        self.is_cancelled = True

    def left(self) -> float:
        """Seconds left, never below zero."""
        own = 0.0 if self.is_cancelled else max(0.0, self._deadline - self._clock())
        return own if self._whole is None else min(own, self._whole.left())

    def spent(self) -> bool:
        return self.left() == 0

    def share(self, seconds: float) -> "Budget":
        """A part of this budget, which also ends when this one does."""
        part = Budget(seconds, self._clock, self.claim_memory)
        part._whole = self
        return part


class Reason(TypedDict):
    """A fact about a position, stored without its words so that any language can say it."""

    kind: str
    piece: str
    """The card or the hole that it is about; empty if there is none."""
    is_open: NotRequired[bool]
    """Whether every piece was shown, so that its words may say where a hidden one lay."""
    follower: NotRequired[str]
    """The piece that the win then puts on this one, and that the move played had no place for."""


class Better(NamedTuple):
    """What to play instead of a move."""

    moves: list[str]
    chance: float
    aim: str | None = None
    """If the moves only look at unseen pieces, the one that they hope for; empty for any."""
    reason: Reason | None = None


class Weighed(NamedTuple):
    """The chances of one move."""

    chance: float
    """That the game can still be won after the move."""
    before: float
    """The same, before it."""
    is_choice: bool
    better: Better | None = None
    """Only if it beats the move by more than the sample's noise."""


class Overlooked(NamedTuple):
    """A way on that kept the chance, and that the player passed while going in circles."""

    after: int
    """How many of the idle moves came before the one that passed it."""
    moves: list[str]
    chance: float
    piece: str


@dataclass(frozen=True)
class Coach(Generic[S]):
    """Works out the chances of moves for a review, in a game that hides something.

    Its effort is counted in visits, so each function raises `OutOfBudget` rather than hurry.
    """

    weigh: Callable[[S, str, Budget], Weighed]
    """A move against the others, from what the player had seen."""
    chance: Callable[[S, str, Budget], float]
    """One move's chance, on the sample that gives `Better.chance`."""
    blame: Callable[[S, str | None, Budget], Reason | None]
    """The unseen piece that, by where it lay, made the move lose or, with no move, the position."""
    is_idle: Callable[[S, str], bool]
    """Whether the move leaves the game where it was, as a draw does."""
    overlooked: Callable[[S, Sequence[str], bool, Budget], Overlooked | None]
    """Given a position, the idle moves that followed, and whether the player then gave up."""


class Missed(NamedTuple):
    """A gain that the seen pieces guaranteed, and that a move let go."""

    after: int
    """How many of the stretch's moves came before that one."""
    line: list[str]
    """Makes the gain, in place of that move."""
    reason: Reason
    goal: list[int]
    """What the line reaches, in a form that only the game's `Spotter.reaches` reads."""


class Spotted(NamedTuple):
    is_choice: bool
    """Whether there was a gain to make, and a way to miss it."""
    missed: Missed | None = None


@dataclass(frozen=True)
class Spotter(Generic[S]):
    """Finds the sure gains that a player let go, in a game where a chance says little.

    Its effort is counted in visits, so its answers are the same on any machine.
    """

    spot: Callable[[S, Sequence[str]], Spotted]
    """Looks at a stretch: moves of which only the last may show a piece."""
    reaches: Callable[[S, Sequence[str], Sequence[int]], bool | None]
    """Whether the moves reach a `Missed.goal`. None while further moves still could."""
    progress: Callable[[S], float]
    """How far the game has come, from 0 to 1."""


class Tip(NamedTuple):
    """A kind of mistake, and how to avoid it."""

    name: Text
    advice: Text


@dataclass(frozen=True)
class Teacher(Generic[S]):
    """Puts a review into words.

    It needs no solver, so a stored review opens while that is still warming up.
    """

    say_moves: Callable[[S, Sequence[str]], Text]
    """The first decision of a line of play: a move, after any that only prepare it."""
    say_reason: Callable[[S, str | None, Reason], Text]
    """Given the position before the move, and the move; None for the opening position."""
    tips: Mapping[str, Tip] = field(default_factory=dict)
    """By kind of reason."""
    prepares: Callable[[S, str], bool] = lambda state, move: False
    """Whether the move decides nothing yet, like drawing towards a known card."""
    only_looks: Callable[[S, str], bool] = lambda state, move: False
    """Whether the move shows unseen pieces, and decides nothing else."""
    say_aim: Callable[[str], Text] | None = None
    """A move that looks for an unseen piece."""
    say_shown: Callable[[S, S], Text] | None = None
    """What the move between two positions turned up."""
    why_lost: Callable[[S], Reason | None] = lambda state: None
    """What is plainly wrong with a lost position, in a game that hides nothing."""
    why_it_lost: Callable[[S, str, Sequence[str]], Reason | None] | None = None
    """With everything known: given a position, a move that loses it, and a line that wins it."""
    say_played: Callable[[S, str], Text] | None = None
    """The move that the player made, if its words differ from those of `say_moves`."""
    say_gain: Callable[[S, Sequence[str]], Text] | None = None
    """In a game with a `Spotter`: what a line does, such as "turns 2 cards"."""
    apply_blind: Callable[[S, str], S] | None = None
    """In a game with a `Spotter`: like `Rules.apply`, but it shows no piece."""


@dataclass(frozen=True)
class Solver(Generic[S]):
    solve: Callable[[S, Budget], Answer]
    """The verdict with everything known, and a solution fit to show. Out of budget: `unknown`."""
    decide: Callable[[S, Budget], Verdict]
    """The verdict alone, which may cost less."""
    advise: Callable[[S, Budget], Hint]
    """The best hint, resting only on what the player has seen."""
    warm_up: Callable[[], None]
    """Compile, or load from the cache, everything that the other functions run."""
    grade: Callable[[S], str | None] | None = None
    """Which of `Rules.levels` a winnable opening position has; None in a variant without them."""
    coach: Coach[S] | None = None
    """Weighs moves by what the player had seen, in a game that hides something."""
    spotter: Spotter[S] | None = None
    """In place of a `coach`."""
    short_win: Callable[[S, Budget], Answer] | None = None
    """A nearly shortest win, in milliseconds. With it, a review charts the distance left."""
    advise_briefly: Callable[[S], Hint] | None = None
    """A cheaper `advise` for bots, where a whole game of the best hints would take too long."""


@dataclass(frozen=True)
class Exercise:
    """A training position."""

    setup: Json
    """With an `id`, and the `moves` that lead to the position."""
    solution: tuple[str, ...]
    """From there to the win."""
    decisions: int
    """How many choices the solution makes before the rest is plain."""
    difficulty: float
    """A first guess, from 0 to 1."""


@dataclass(frozen=True)
class Trainer(Generic[S]):
    """Finds training positions, and helps a player through them."""

    mine: Callable[[Random], Exercise | None]
    """Looks for a position in one fresh deal. It uses the solver."""
    plain_finish: Callable[[S], tuple[str, ...]]
    """The moves by which natural play wins from here, if it does."""
    hint: Callable[[S, Sequence[str], S], Hint | None]
    """Given a position and its solution: the way on from a later one, unless that is off it."""
    open_cards: Callable[[S], Json]
    """What training shows beyond `view`."""
    themes: Mapping[str, str] = field(default_factory=dict)
    """The theme under which each kind of reason is practised. A theme is a key of the tips."""


def _no_solver() -> NoReturn:
    raise NoSolver("This game has no solver.")


@dataclass(frozen=True)
class Rules(Generic[S]):
    """One game, as a table of pure functions over its immutable state."""

    kind: str
    revision: int
    set_up: Callable[[Mapping[str, Any]], S]
    """The opening position of a setup. Raises `Unreadable`; ignores unknown keys."""
    read_move: Callable[[str], str]
    """A move in its one written form. Raises `Unreadable`."""
    legal: Callable[[S], list[str]]
    apply: Callable[[S, str], S]
    """The position after a move. Raises `Unreadable` or `Illegal`."""
    automatic: Callable[[S], list[str]]
    """The moves that the server plays by itself from here."""
    click: Callable[[S, list[str]], dict[str, str]]
    """Given the legal moves, the one that a click on each piece plays."""
    view: Callable[[S], Json]
    """What the player may see."""
    notes: Callable[[S], Json]
    """Anything else that the player's table shows, such as a move list."""
    secrets: Callable[[S], Json]
    """What `view` leaves out."""
    unseen: Callable[[S], int]
    """How many pieces the player has never seen. A move that lowers it showed something."""
    won: Callable[[S], bool]
    stuck: Callable[[S], bool]
    score: Callable[[S], int]
    count_moves: Callable[[S, int], int]
    """The game's move count, given its position and the number of steps taken to get there."""
    quick_hint: Callable[[S], Hint | None]
    """A hint that needs no solver, if the game has one."""
    dump: Callable[[S], Json]
    load: Callable[[Json], S]
    solver: Callable[[], Solver[S]] = _no_solver
    """Imports the solver, which is slow the first time. Left out, it raises `NoSolver`."""
    safe_moves: Callable[[S], list[str]] = lambda state: []
    """The moves that risk nothing, in order until none is left, to play for whoever asks."""
    foresee: Callable[[S, str], S] | None = None
    """Like `apply`, but it shows nothing unseen. With it, a hint's plan is shown on the table."""
    levels: tuple[str, ...] = ()
    """What the solver's `grade` may answer, the easiest first."""
    trainer: Trainer[S] | None = None
    teacher: Teacher[S] | None = None
    """The words of a review. Without them it gives moves in their notation, and no reasons."""
    play_line: Callable[[S, str | list[str]], S] | None = None
    """The position after a setup's `moves`, for a game that reads more than a list of moves."""
    remarks: Callable[[Mapping[str, Any]], list[Text]] = lambda setup: []
    """How a valid setup was read, wherever it could have been read another way."""

    @property
    def has_solver(self) -> bool:
        return self.solver is not _no_solver

    def start(self, setup: Mapping[str, Any]) -> S:
        """The position of a setup, after the `moves` that it may list."""
        state = self.set_up(setup)
        moves = setup.get("moves")
        if moves is None:
            return state
        is_list = isinstance(moves, list) and all(isinstance(move, str) for move in moves)
        if self.play_line and (is_list or isinstance(moves, str)):
            return self.play_line(state, moves)
        if not is_list:
            raise Unreadable(Text("“moves” must be a list of moves, each written as text."))
        for number, move in enumerate(moves, 1):
            try:
                state = self.apply(state, move)
            except Refusal as refusal:
                raise type(refusal)(
                    Text("Move %(number)s: %(reason)s", number=number, reason=refusal.reason)
                ) from None
        return state
