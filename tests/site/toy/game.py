"""What Twins declares to the engine and to the site."""

from functools import partial

from engine.contract import Rules
from engine.lessons import Lesson, Sequel, Step
from engine.text import Text
from games.kinds.base import Kind, Variant
from games.kinds.measures import FASTEST, FEWEST_MOVES, MOST_WINS, WIN_RATE
from games.kinds.own_deals import OwnDeals
from games.kinds.piles import Pile
from tests.site.toy import rules
from tests.site.toy.solver import LEVELS, SOLVER, TRAINER

RULES = Rules(
    kind="twins",
    revision=1,
    set_up=rules.set_up,
    read_move=rules.read_move,
    legal=rules.legal,
    apply=rules.apply,
    automatic=lambda state: [],
    click=rules.click,
    view=rules.view,
    notes=lambda state: {},
    secrets=lambda state: {},
    unseen=lambda state: 0,
    won=rules.won,
    stuck=lambda state: not rules.won(state) and not rules.legal(state),
    score=lambda state: 0,
    count_moves=lambda state, steps: steps,
    quick_hint=lambda state: None,
    dump=rules.view,
    load=rules.load,
    solver=lambda: SOLVER,
    levels=LEVELS,
    trainer=TRAINER,
)


def piles(view):
    view = view or rules.view(rules.State(((),) * max(rules.COLUMNS)))
    homes = enumerate(zip(view["foundations"], rules.FOUNDATIONS, strict=True), 1)
    return [
        *(Pile(f"F{number}", "foundation", cards, suit=suit) for number, (cards, suit) in homes),
        *(Pile(str(number), "column", cards) for number, cards in enumerate(view["tableau"], 1)),
    ]


_IN_ORDER = {"tableau": [["4S", "3S", "2S", "AS"]] * 2 + [["4H", "3H", "2H", "AH"]] * 2}
LESSON = Lesson(
    "first",
    Text("Twins"),
    Text("Two cards can look alike."),
    (
        Step(Text("Up"), Text("Send the second ace of spades up."), ("2:1-F",), _IN_ORDER),
        Step(Text("Across"), Text("Put its twin on the two of spades."), ("1:1-2",)),
    ),
    Sequel(Text("Play Twins"), {"variant": "twins4"}),
)


def normalise(setup):
    tableau = [list(column) for column in rules.set_up(setup).columns]
    return {"columns": len(tableau), "tableau": tableau}


KIND = Kind(
    RULES.kind,
    "Twins",
    tuple(
        Variant(
            f"twins{columns}",
            RULES.kind,
            f"{columns} columns",
            options={"columns": str(columns)},
            measures=(FEWEST_MOVES, FASTEST, MOST_WINS, WIN_RATE),
            shuffle=partial(rules.shuffle, columns=columns),
            has_winnable_deals=True,
            has_daily=True,
            levels=LEVELS,
        )
        for columns in rules.COLUMNS
    ),
    piles=piles,
    own_deals=OwnDeals(normalise),
    lessons=(LESSON,),
    progress=lambda view: (sum(map(len, view["foundations"])), 0),
    cards=len(rules.CARDS),
    columns=(4, 4, 4, 4),
    race_minutes=(2, 20, 30),
)
