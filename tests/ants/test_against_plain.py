"""Random rules, starts and boards, against the plain ant."""

import random
from collections import defaultdict
from itertools import product

from hashlife import Ant, Pattern
from tests.ants.plain import PlainAnt, assert_same


def random_rule(rng):
    colours = rng.choice([2, 2, 2, 3, 4, 7])
    if rng.random() < 0.4:
        return "".join(rng.choices("LRNU", [4, 4, 1, 1], k=colours))
    states = rng.randint(1, 3)
    moves = rng.choice([[1, 2, 4, 8], [1, 2, 4, 8], "NESW"])
    table = [
        [[rng.randrange(colours), rng.choice(moves), rng.randrange(states)] for _ in range(colours)]
        for _ in range(states)
    ]
    if rng.random() < 0.2:
        table[-1][-1][1] = 0
    return str(table).replace("[", "{").replace("]", "}")


def random_start(rng):
    """The same ants and cells, as an Ant and as a plain one."""
    rule = random_rule(rng)
    board = rng.choice([None, None, (rng.randint(1, 700), rng.randint(1, 700))])
    spread = rng.choice([3, 20, 150])
    width, height = (min(spread, (side - 1) // 2) for side in board or (999, 999))
    far = 0 if board else rng.choice([0, 0, -(2**70)])

    def cell():
        return far + rng.randint(-width, width), rng.randint(-height, height)

    ants = [(*cell(), rng.choice("NESW")) for _ in range(rng.choice([1, 1, 2, 3, 5]))]
    colours = Ant(rule).colours
    start = {cell(): rng.randrange(1, colours) for _ in range(rng.choice([0, 5, 200]))}
    pattern = Pattern.from_cells([(*cell, colour) for cell, colour in start.items()], "/2/8")
    return Ant(rule, ants=ants, board=board, start=pattern), PlainAnt(rule, ants, board, start)


def compare(seed):
    rng = random.Random(seed)
    ant, plain = random_start(rng)
    for _ in range(3):
        count = rng.choice([rng.randrange(30), rng.randrange(2500)])
        ant = ant.advance(count)
        assert_same(ant, plain.advance(count))


def test_stepping():
    for seed in range(120):
        compare(seed)


def test_ants_are_equal_only_if_their_futures_are():
    """Ants on a tiny board often coincide, or differ in just one thing."""
    halting = "{{{1,2,1},{0,8,0}},{{0,4,0},{1,0,0}}}"
    rules = ["RL", "LR", "RU", "RLR", halting, "{{{1,'E',0},{0,'W',0}}}", "{{{1,2,0},{0,0,0}}}"]
    futures = defaultdict(list)
    for rule, board, heading, steps in product(rules, [None, (3, 3)], "NESW", range(12)):
        ants = [(0, 0, heading)]
        plain = PlainAnt(rule, ants, board).advance(steps + 50)
        cells = {cell: colour for cell, colour in plain.cells.items() if colour}
        futures[Ant(rule, ants=ants, board=board).advance(steps)].append((plain.ants, cells))
    assert sum(len(group) > 1 for group in futures.values()) > 20
    assert all(future == group[0] for group in futures.values() for future in group)


def test_jumping(jumps):
    for seed in range(400):
        compare(seed)
    convoys = [convoy for convoy, _ in jumps]
    assert any(convoy.step == (0, 0) for convoy in convoys)
    assert any(len(convoy.ants) > 1 and convoy.fronts for convoy in convoys)
    assert any(convoy.window[front] for convoy in convoys for front in convoy.fronts)
