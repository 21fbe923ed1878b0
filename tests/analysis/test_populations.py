"""What made-up populations say of growth."""

import pytest

import hashlife
from hashlife.analysis.fate.history import History
from hashlife.analysis.fate.populations import (
    changes_in,
    lag_of_last_changes,
    lag_of_lines,
    observed_order,
)
from hashlife.api.pattern import configuration_of
from hashlife.cells.plane import Plane
from hashlife.engine.populations import watch
from hashlife.engine.running import leap
from hashlife.support import limits

BLOCK = configuration_of(hashlife.load("block"))


def history_of(gain):
    """A run to generation 2^20 that has gained that many cells at each time."""
    history = History(BLOCK)
    for doublings in range(8, 21):
        time = 2**doublings
        row = Plane.of((x, 0) for x in range(4 + int(gain(time))))
        history.jump_to(BLOCK.with_cells(row, after=time))
    return history


@pytest.mark.parametrize(
    ("gain", "order"),
    [
        (lambda time: time**0.5, 0.5),
        (lambda time: time / 256, 1.0),
        (lambda time: time / 2**12 + (time / 2**14) ** 2, None),
        (lambda time: 40 if time == 2**16 else time**0.5, None),
        (lambda time: 100, None),
    ],
    ids=["square root", "line", "between orders", "sawtooth", "level"],
)
def test_only_a_steady_order_is_given(gain, order):
    assert observed_order(history_of(gain)) == order


def test_an_explosion_keeps_its_order_across_a_jump(monkeypatch):
    monkeypatch.setattr(limits, "STUDIED_POPULATION", 400_000)
    start = configuration_of(hashlife.loads("2o!", rule="B12/S"))
    history = History(start)
    history.extend(watch(start, 512))
    history.jump_to(leap(history.latest, 256))
    assert observed_order(history) == 2.0


def test_ships_that_swell_in_step_have_a_period_after_two():
    sizes = [9, 12, 9, 14, 9]
    series = [(1 + time // 100) * sizes[time % 5] + time % 100 // 7 for time in range(1000, 1260)]
    series = [count + 3 * time for time, count in enumerate(series)]
    assert lag_of_last_changes(changes_in(series), 48) is None
    assert lag_of_lines(series, 48) == 100
