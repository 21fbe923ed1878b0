"""Ants that repeat on the spot, against a plain ant that remembers every state."""

import random

import pytest

from hashlife import Ant, AntCycle, Pattern
from tests.ants.plain import PlainAnt

CIRCLING = "{{{1,2,0},{1,2,0}}}"


def plain_cycle(plain, most):
    seen = {}
    while plain.steps < most and not plain.stopped[0]:
        cells = frozenset(item for item in plain.cells.items() if item[1])
        state = plain.ants[0], plain.states[0], cells
        if state in seen:
            return AntCycle(seen[state], plain.steps - seen[state])
        seen[state] = plain.steps
        plain.advance(1)
    return None


def turmite(seed):
    choice = random.Random(seed).choice
    table = [
        [[choice([0, 1, 2]), choice([1, 2, 4, 8]), choice([0, 1])] for _ in range(3)]
        for _ in range(2)
    ]
    return str(table).replace("[", "{").replace("]", "}").replace(" ", "")


@pytest.mark.parametrize("board", [None, (5, 4)])
def test_random_turmites(board):
    cycles = set()
    for rule in map(turmite, range(150)):
        plain = PlainAnt(rule, board=board)
        expected = plain_cycle(plain, 200)
        if expected or plain.stopped[0]:
            ant = Ant(rule, board=board)
            assert (ant.cycle, ant.highway) == (expected, None), rule
            assert Ant(rule, board=board).advance(10**20).cycle == expected, rule
            cycles.add(expected)
    assert len(cycles) > 8


def test_a_cycle_that_begins_far_away():
    # It walks straight on until it meets a cell, and then circles.
    rule = "{{{0,1,0},{1,2,1}},{{1,2,1},{1,2,1}}}"
    near = plain_cycle(PlainAnt(rule, start=[(0, -10)]), 100)
    far = Ant(rule, start=Pattern.from_cells([(0, -10 - 10**12)]))
    assert far.cycle is None
    assert far.advance(10**13).cycle == AntCycle(near.onset + 10**12, near.period)


def test_what_has_no_cycle():
    assert Ant("RL").cycle is None
    assert Ant(CIRCLING, board=(1, 1)).cycle is None
    assert Ant(CIRCLING, ants=[(0, 0, "N"), (9, 9, "N")]).cycle is None


def test_a_highway_on_a_board_will_end():
    ant = Ant("RL", board=(10**30, 10**30))
    assert (ant.highway, ant.cycle) == (None, None)
