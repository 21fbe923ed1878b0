"""The choice of strides, with made-up engines and a made-up clock."""

import math
from itertools import pairwise
from typing import NamedTuple

import pytest

from hashlife.runs.job import Job
from hashlife.runs.strides import Planner, Stride

POLL_SECONDS = 0.02


class Record(NamedTuple):
    seconds: float
    strides: list[int]
    saves: list[float]
    """The time at which each save began."""


def simulate(count, seconds_for, save_seconds=0.01):
    """Plans a run in which `seconds_for(start, length)` is the cost of a stride.

    A stride that is given up leaves nothing behind, which is the worst case.
    """
    planner = Planner(save_seconds)
    now = 0
    clock = 0.0
    strides = []
    saves = []
    for _ in range(10_000):
        if now == count:
            return Record(clock, strides, saves)
        unsaved_seconds = clock - (saves[-1] + save_seconds if saves else 0)
        if unsaved_seconds >= Job.seconds_between_saves(save_seconds):
            saves.append(clock)
            clock += save_seconds
            planner.saved(save_seconds)
        stride = planner.next(count - now)
        assert 1 <= stride.generations <= count - now
        seconds = seconds_for(now, stride.generations)
        for late in (stride.seconds + POLL_SECONDS, stride.seconds_when_under_way + POLL_SECONDS):
            if late < seconds and stride.is_hopeless(done := reach(seconds_for, now, late), late):
                planner.gave_up(stride, done, late)
                clock += late
                break
        else:
            planner.finished(stride, seconds)
            clock += seconds
            now += stride.generations
            strides.append(stride.generations)
    raise AssertionError("the run does not end")


def reach(seconds_for, start, seconds):
    """The most generations that fit in that time, to within a factor of two."""
    length = 1
    while seconds_for(start, length) <= seconds:
        length *= 2
    return length // 2


def steady(_, length):
    return 0.01 + min(length, 2**200) / 10_000


def slowing(start, length):
    return ((start + length) ** 3 - start**3) / 1e9


def easy_and_then_hard(start, length):
    hard = max(start + length - max(start, 2**40), 0)
    return 0.001 + min(hard, 2**200) / 1000


def test_an_easy_run_is_one_stride():
    assert simulate(2**1000, lambda _, length: 0.05).strides == [2**1000]


def test_a_short_run_that_slows_down_is_not_given_up_near_its_end():
    assert simulate(1000, slowing).strides == [1000]


@pytest.mark.parametrize(
    ("count", "seconds_for"),
    [
        (10**5, steady),
        (10**6, steady),
        (10**8, steady),
        (10**4, slowing),
        (2**40 + 10**7, easy_and_then_hard),
    ],
)
@pytest.mark.parametrize("save_seconds", [0.01, 0.5])
def test_strides_and_saves_add_little(count, seconds_for, save_seconds):
    record = simulate(count, seconds_for, save_seconds)
    assert record.seconds < 1.25 * seconds_for(0, count)
    assert all(length.bit_count() == 1 for length in record.strides[:-1])


def test_saves_come_soon_and_then_about_once_a_minute():
    record = simulate(10**8, steady)
    times = [*record.saves, record.seconds]
    assert times[0] < 2
    assert max(later - earlier for earlier, later in pairwise(times)) < 120
    assert len(times) < record.seconds / 20


def test_dear_saves_take_a_bounded_share_of_the_time():
    record = simulate(10**8, steady, save_seconds=100)
    assert 0 < 100 * len(record.saves) < record.seconds / 14


@pytest.mark.parametrize("seconds", [0.5, 5, 50, 500])
def test_a_vast_count_that_costs_no_more_than_a_short_one_is_soon_done(seconds):
    """A board is like this: once it is seen to repeat, the rest is arithmetic."""
    record = simulate(2**1000, lambda _, length: min(length, 10_000 * seconds) / 10_000)
    assert record.seconds < 40 * seconds


def test_progress_that_overstates_is_soon_disbelieved():
    planner = Planner(0.01)
    failures = 0
    while (stride := planner.next(2**1000)).generations > 1:
        planner.gave_up(stride, stride.generations - 1, 1.0)
        failures += 1
    assert failures <= 10


def test_a_single_generation_is_never_given_up():
    assert Planner(0.01).next(1) == Stride(1, math.inf)


def test_a_late_stride_has_longer_if_it_is_well_under_way():
    stride = Stride(100, seconds=2)
    assert not stride.is_hopeless(0, 1.9)
    assert stride.is_hopeless(24, 2.1)
    assert not stride.is_hopeless(25, 2.1)
    assert stride.is_hopeless(99, 16.1)
