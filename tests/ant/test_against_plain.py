"""Random rules, starts and boards, against the plain ant."""

import random

from hashlife import Ant, Pattern
from tests.ant.plain import PlainAnt, assert_same


def random_rule(rng):
    colours = rng.choice([2, 2, 2, 3, 4, 7])
    if rng.random() < 0.4:
        return "".join(rng.choices("LRNU", [4, 4, 1, 1], k=colours))
    states = rng.randint(1, 3)
    table = [
        [
            [rng.randrange(colours), rng.choice([1, 2, 4, 8]), rng.randrange(states)]
            for _ in range(colours)
        ]
        for _ in range(states)
    ]
    return str(table).replace("[", "{").replace("]", "}")


def compare(seed):
    rng = random.Random(seed)
    rule = random_rule(rng)
    board = rng.choice([None, None, (rng.randint(1, 700), rng.randint(1, 700))])
    spread = rng.choice([3, 20, 150])
    width, height = (min(spread, (side - 1) // 2) for side in board or (999, 999))
    far = 0 if board else rng.choice([0, 0, -(2**70)])

    def cell():
        return far + rng.randint(-width, width), rng.randint(-height, height)

    ants = [(*cell(), rng.choice("NESW")) for _ in range(rng.choice([1, 1, 2, 3, 5]))]
    start = {cell() for _ in range(rng.choice([0, 5, 200]))}
    ant = Ant(rule, ants=ants, board=board, start=Pattern.from_cells(start))
    plain = PlainAnt(rule, ants, board, start)
    for _ in range(3):
        count = rng.choice([rng.randrange(30), rng.randrange(2500)])
        ant = ant.advance(count)
        assert_same(ant, plain.advance(count))


def test_stepping():
    for seed in range(120):
        compare(seed)


def test_jumping(jumps):
    for seed in range(400):
        compare(seed)
    convoys = [convoy for convoy, _ in jumps]
    assert any(convoy.step == (0, 0) for convoy in convoys)
    assert any(len(convoy.ants) > 1 and convoy.fronts for convoy in convoys)
    assert any(convoy.window[front] for convoy in convoys for front in convoy.fronts)
