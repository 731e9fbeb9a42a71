"""Teaches the network behind Spider's hints, by self-play.

Run as `python -m scripts.spider_networks SUITS`. Each round plays some games, and then moves the
worth of each plan's end towards that of the next ones (TD-lambda), over the latest rounds' games.
"""

import argparse
import time
from collections import deque
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from engine.cards import KING
from engine.compiled.jit import Ints
from engine.spider.deal import COLUMN_SIZES, STOCK_SIZE, deck_of
from engine.spider.solver.features import FACTS, MOST_FACTS, describe
from engine.spider.solver.model import code, wide
from engine.spider.solver.network import STAGES, Floats, path_of, stage_of, worth_of
from engine.spider.solver.planner import Judge, choose, new_judge, room_for
from engine.spider.solver.tree import (
    BLIND_TO_A_TURN,
    FACE_DOWN,
    LONGEST_LAYOUT,
    Tree,
    is_won,
    lay_out,
    new_tree,
    plant,
    show_next,
)
from engine.spider.state import COLUMNS, RUNS

Chances = NDArray[np.float64]

WIDTH = 32
GAMES_A_ROUND = 500
ROUNDS_KEPT = 48
ROUNDS_REPLAYED = 5
MOST_PLANS = 100
TRACE = 0.5
"""Lambda: how much of a target comes from beyond the next plan."""
CONSOLATION = 0.3
"""The most that a lost game earns, by its turned cards and finished runs."""
SURE, PLAYED_OUT = 0.99, 0.1
"""A game that is so nearly won teaches little, so only this share of them goes on."""
RETRIED = 0.85
"""The chance that a wholly open position is played again, with its unseen cards shuffled."""
HIDDEN = sum(COLUMN_SIZES) - COLUMNS
DECK_SIZE = RUNS * KING


class Games(NamedTuple):
    """The end of each plan, in the order played."""

    facts: NDArray[np.int16]
    """Each position's, as `describe` writes them, one list after another."""
    starts: Ints
    stages: Ints
    rewards: Chances
    """What the game earned, at its last plan; else -1."""


class Start(NamedTuple):
    layout: Ints
    draws: int
    doubt: float
    """From 0, if the game's end is certain, to 1."""


def deal(suits: int, randomness: np.random.Generator) -> Start:
    cards = randomness.permutation([code(card) for card in deck_of(suits)])
    ends = np.cumsum(COLUMN_SIZES)
    cards[: ends[-1]] += FACE_DOWN
    cards[ends - 1] -= FACE_DOWN
    return Start(np.insert(cards, ends, 0), STOCK_SIZE // COLUMNS, 0.0)


def reshuffled(start: Start, randomness: np.random.Generator) -> Start:
    layout = start.layout.copy()
    unseen = layout >= FACE_DOWN
    unseen[len(layout) - COLUMNS * start.draws :] = True
    cards = layout[unseen] % FACE_DOWN
    layout[unseen] += randomness.permutation(cards) - cards
    return start._replace(layout=layout)


@numba.njit()
def chance_of(network: Floats, games: Games, plan: int, sums: Floats) -> float:
    odds = worth_of(network, games.facts[games.starts[plan] :], games.stages[plan], sums)
    return float(1 / (1 + np.exp(-odds)))


@numba.njit()
def play_game(
    tree: Tree, judge: Judge, start: Start, visits: int, games: Games, plans: int, luck: Chances
) -> tuple[int, Start]:
    """Plays on from a position. Returns how many plans there now are, and one of its positions.

    That one is picked by how open the game was there.
    """
    layout, draws, _ = picked = start
    reward, all_doubt, first = 0.0, 0.0, plans
    for turn in range(MOST_PLANS):
        plant(tree, judge.playing, layout, draws, wide(BLIND_TO_A_TURN))
        end = choose(tree, judge, visits)
        if end < 0:
            break
        node = tree.nodes[end]
        if is_won(node):
            reward = 1.0
            break
        describe(tree.cells, node, judge.facts)
        for at in range(judge.facts[0] + 1):
            games.facts[games.starts[plans] + at] = judge.facts[at]
        games.stages[plans], games.rewards[plans] = stage_of(node), -1
        games.starts[plans + 1] = games.starts[plans] + judge.facts[0] + 1
        chance = chance_of(judge.network, games, plans, judge.sums)
        if chance > SURE and luck[-1] > PLAYED_OUT:
            reward = chance
            break
        plans += 1
        doubt = 4 * chance * (1 - chance)
        all_doubt += doubt**2
        if luck[turn] * all_doubt < doubt**2:
            picked = Start(layout, draws, doubt)
        end, room = show_next(tree, judge.playing, end), np.empty(LONGEST_LAYOUT, np.int64)
        layout, draws = room[lay_out(tree, end, room) :], wide(tree.nodes[end]["draws"])
        hidden, cards = (layout >= FACE_DOWN).sum(), len(layout) - COLUMNS
        reward = CONSOLATION * (1 - hidden / HIDDEN / 2 - cards / DECK_SIZE / 2)
    if plans > first:
        games.rewards[plans - 1] = reward
    return plans, picked


def play_round(
    suits: int, judge: Judge, visits: int, randomness: np.random.Generator
) -> tuple[Games, float]:
    """The games, and what those from a fresh deal earned on average."""
    room, plans, tree = GAMES_A_ROUND * MOST_PLANS, 0, new_tree(room_for(visits))
    facts, starts = np.empty(room * MOST_FACTS, np.int16), np.zeros(room + 1, np.int64)
    games = Games(facts, starts, np.empty(room, np.int64), np.empty(room))
    start, earned = deal(suits, randomness), []
    for _ in range(GAMES_A_ROUND):
        is_fresh = randomness.random() >= RETRIED * start.doubt
        start = deal(suits, randomness) if is_fresh else reshuffled(start, randomness)
        luck = randomness.random(MOST_PLANS + 1)
        plans, start = play_game(tree, judge, start, visits, games, plans, luck)
        earned += [games.rewards[plans - 1]] * is_fresh
    kept = games._replace(facts=facts[: starts[plans]].copy(), rewards=games.rewards[:plans])
    return kept, float(np.mean(earned))


@numba.njit()
def targets_of(network: Floats, games: Games, trace: float) -> Chances:
    targets, sums = games.rewards.copy(), np.empty(network.shape[1], np.float32)
    for plan in range(len(targets) - 2, -1, -1):
        if targets[plan] < 0:
            chance = chance_of(network, games, plan + 1, sums)
            targets[plan] = (1 - trace) * chance + trace * targets[plan + 1]
    return targets


@numba.njit(fastmath=True)
def learn(network: Floats, games: Games, targets: Chances, order: Ints, rate: float) -> None:
    """A step of gradient descent on the cross-entropy, for each plan in `order`."""
    width = network.shape[1]
    sums, steps = np.empty(width, np.float32), np.empty(width, np.float32)
    for plan in order:
        facts, stage = games.facts[games.starts[plan] :], games.stages[plan]
        error = np.float32(rate * (targets[plan] - chance_of(network, games, plan, sums)))
        for unit in range(width):
            steps[unit] = error * network[stage, unit] if sums[unit] > 0 else 0
        # Every stage learns a little from each, as some are seldom met.
        for other in range(FACTS, FACTS + STAGES):
            share = error * np.float32(0.5 if other == stage else 0.1)
            for unit in range(width):
                network[other, unit] += share * max(sums[unit], np.float32(0))
        for at in range(1, facts[0] + 1):
            row = network[facts[at]]
            for unit in range(width):
                row[unit] += steps[unit]


def new_network(randomness: np.random.Generator) -> Floats:
    network = randomness.normal(0, 0.01, (FACTS + STAGES, WIDTH)).astype(np.float32)
    network[FACTS:] = np.resize([0.25, -0.25], WIDTH)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suits", type=int, choices=(1, 2, 4))
    parser.add_argument("--start", type=Path, help="a network to go on from")
    parser.add_argument("--out", type=Path, help="by default, the variant's own file")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--visits", type=int, default=60)
    parser.add_argument("--rate", type=float, nargs=2, default=(0.001, 0.0002), help="first, last")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    randomness = np.random.default_rng(options.seed)
    start = options.start
    network = np.load(start).astype(np.float32) if start else new_network(randomness)
    kept: deque[Games] = deque(maxlen=ROUNDS_KEPT)
    earnings = []
    for number, rate in enumerate(
        np.geomspace(options.rate[0], options.rate[1], options.rounds), 1
    ):
        # A new network knows nothing, so at first the quick worth must lead.
        judge = new_judge(network) if start or number > 10 else new_judge(network, 0.02)
        games, earned = play_round(options.suits, judge, options.visits, randomness)
        kept.append(games)
        earnings.append(earned)
        for index in (*randomness.integers(len(kept), size=ROUNDS_REPLAYED), -1):
            targets = targets_of(network, kept[index], TRACE)
            learn(network, kept[index], targets, randomness.permutation(len(targets)), rate)
        np.save(options.out or path_of(options.suits), network.astype(np.float16))
        if number % 10 == 0:
            print(f"{number}: {np.mean(earnings[-10:]):.3f} a game, {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
