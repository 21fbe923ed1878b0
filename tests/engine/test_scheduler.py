"""The scheduler's decisions, from made-up measurements."""

import math
from typing import NamedTuple

import pytest

from hashlife.engine.protocol import UNLIMITED
from hashlife.engine.scheduler import Decision, Experience, Outcome, Scheduler


class Job(NamedTuple):
    generations: int = 5000
    population: int = 300_000
    leaves: int = 1000
    too_large_for: tuple[str, ...] = ()
    is_in_flight: bool = False

    def fits(self, engine):
        return engine not in self.too_large_for


GAVE_UP = Outcome(generations=0, furthest=8, seconds=0.01)
MET_SHIPS = Outcome(generations=0, furthest=600, seconds=0.05, passing_ships=True)


def decisions(job, *outcomes, setting="auto"):
    """The first decision, and the one after each outcome."""
    scheduler = Scheduler(setting)
    made = [scheduler.first(job)]
    for outcome in outcomes:
        job = job._replace(generations=job.generations - outcome.generations)
        made.append(scheduler.next(job, made[-1], outcome))
    return made


def engines(made):
    return [decision.engine for decision in made]


@pytest.mark.parametrize("engine", ["hashlife", "tiles"])
@pytest.mark.parametrize("job", [Job(), Job(generations=10, population=5)])
def test_a_forced_engine_has_no_budget(engine, job):
    assert decisions(job, Outcome(4, 0, 1.0), setting=engine) == [
        Decision(engine, job.generations, UNLIMITED),
        Decision(engine, job.generations - 4, UNLIMITED),
    ]


def test_a_series_that_has_needed_the_tiles_is_as_wary_of_chaos_as_one_long_run():
    first, on_tiles, after_tiles = decisions(Job(), GAVE_UP, Outcome(1000, 0, 0.1))
    assert on_tiles.engine == "tiles"
    assert after_tiles.budget.chaos < first.budget.chaos

    experience = Experience()
    earlier = Scheduler("auto", experience)
    assert earlier.first(Job()) == first
    assert Scheduler("auto", experience).first(Job()) == first
    assert earlier.next(Job(), first, GAVE_UP) == on_tiles
    assert Scheduler("auto", experience).first(Job()).budget.chaos == after_tiles.budget.chaos


def test_a_small_job_goes_straight_to_the_tiles():
    assert decisions(Job(generations=100, population=50)) == [Decision("tiles", 100, UNLIMITED)]


@pytest.mark.parametrize(
    "job",
    [Job(2**100, population=5), Job(1), Job(1, population=5, too_large_for=("tiles",))],
)
def test_hashlife_has_the_first_try_at_all_of_any_other_job(job):
    (first,) = decisions(job)
    assert (first.engine, first.generations) == ("hashlife", job.generations)
    assert first.budget != UNLIMITED


def test_a_long_job_is_not_measured_before_the_first_try():
    assert engines(decisions(Job(2**100, population=None, leaves=None))) == ["hashlife"]


def test_chaos_is_handed_to_the_tiles_for_longer_than_the_try_took():
    _, second = decisions(Job(), GAVE_UP)
    assert second.engine == "tiles"
    assert 4 * GAVE_UP.seconds < second.budget.seconds < 20 * GAVE_UP.seconds


def test_hashlife_tries_again_and_the_tiles_then_run_for_longer():
    made = decisions(Job(), GAVE_UP, Outcome(1000, 0, 0.5), GAVE_UP)
    assert engines(made) == ["hashlife", "tiles", "hashlife", "tiles"]
    assert made[2].generations == 4000
    assert made[2].budget.chaos < made[0].budget.chaos
    assert made[3].budget.seconds == 0.5


def test_a_try_is_larger_when_the_tiles_have_far_to_go():
    def second_try(generations):
        made = decisions(Job(generations), GAVE_UP, Outcome(1000, 0, 0.5))
        return made[-1].budget.squares

    assert second_try(5000) > second_try(1001)


def test_a_cold_cache_gets_a_second_try_at_a_vast_job():
    first, second = decisions(Job(generations=2**1000), GAVE_UP)
    assert second.engine == "hashlife"
    assert second.budget.squares >= 2 * first.budget.squares


def test_a_try_costs_at_least_as_much_as_making_the_tiles_would():
    _, second = decisions(Job(leaves=10**6), Outcome(0, 0, 0.01))
    assert second.engine == "hashlife"
    assert second.budget.squares >= 10**6


def test_hashlife_keeps_the_lead_that_it_had_when_it_gave_up():
    far_ahead = Outcome(0, 10**9, 0.01)
    _, stride, after = decisions(Job(10**12), far_ahead, Outcome(2**29, 0, 0.001))
    assert (stride.engine, stride.generations) == ("hashlife", 2**29)
    assert (after.engine, after.generations) == ("hashlife", 10**12 - 2**29)


def test_a_stride_that_fails_too_is_not_tried_again():
    made = decisions(Job(10**12), Outcome(0, 10**9, 0.01), Outcome(0, 10**8, 0.01))
    assert made[-1].generations == 10**12


def test_hashlife_gets_ever_more_when_the_tiles_have_no_room():
    made = decisions(Job(too_large_for=("tiles",)), GAVE_UP, GAVE_UP, GAVE_UP)
    assert engines(made) == 4 * ["hashlife"]
    assert made[-1].budget.squares == 8 * made[0].budget.squares


def test_hashlife_gets_more_when_the_tiles_run_out_of_memory():
    first, _, third = decisions(Job(), GAVE_UP, Outcome(0, 0, 0.1))
    assert third.engine == "hashlife"
    assert third.budget.squares == 2 * first.budget.squares


def test_passing_ships_are_handed_to_the_streams_engine():
    assert engines(decisions(Job(10**6), MET_SHIPS)) == ["hashlife", "streams"]


def test_a_flight_goes_on_unless_the_run_is_short():
    assert engines(decisions(Job(10**6, is_in_flight=True))) == ["streams"]
    assert engines(decisions(Job(2000, is_in_flight=True))) == ["hashlife"]


def test_nobody_looks_for_passing_ships_in_a_short_run():
    (first,) = decisions(Job(2000))
    assert first.budget.lookups == math.inf


def test_a_try_costs_about_as_much_as_lifting_the_ships_would():
    first, second, third = decisions(Job(10**6, leaves=10**7), MET_SHIPS, MET_SHIPS)
    assert (second.engine, third.engine) == ("hashlife", "streams")
    assert second.budget.lookups > 10 * first.budget.lookups


@pytest.mark.parametrize("kept", [0, 2**19])
def test_hashlife_tries_once_to_keep_what_it_did_before_the_ships_came(kept):
    late = MET_SHIPS._replace(furthest=10**6, seconds=5.0)
    _, stride, after = decisions(Job(10**8), late, late._replace(generations=kept))
    assert (stride.engine, stride.generations) == ("hashlife", 2**19)
    assert (after.engine, after.generations) == ("streams", 10**8 - kept)


def test_a_try_is_larger_when_the_streams_engine_has_far_to_go():
    def second_try(generations):
        made = decisions(Job(generations), MET_SHIPS, Outcome(10**6, 0, 1.0))
        assert made[-1].engine == "hashlife"
        return made[-1].budget.lookups

    assert math.inf > second_try(2**1000) > second_try(10**7) > second_try(10**6 + 5000)


def test_the_streams_engine_runs_for_longer_each_time():
    made = decisions(Job(10**9), MET_SHIPS, Outcome(10**6, 0, 1.5), MET_SHIPS)
    assert (made[-1].engine, made[-1].budget.seconds) == ("streams", 1.5)


def test_hashlife_gets_more_when_the_streams_engine_runs_out_of_memory():
    first, _, third = decisions(Job(10**6), MET_SHIPS, Outcome(0, 0, 0.5))
    assert third.engine == "hashlife"
    assert third.budget.lookups > first.budget.lookups


def test_hashlife_goes_on_for_good_if_the_streams_engine_has_no_room():
    _, second = decisions(Job(10**6, too_large_for=("streams",)), MET_SHIPS)
    assert (second.engine, second.budget.lookups) == ("hashlife", math.inf)


def test_the_streams_engine_is_first_if_asked_for_and_falls_back_only_on_hashlife():
    made = decisions(Job(10**9), Outcome(10**6, 0, 1.0), MET_SHIPS, setting="streams")
    assert engines(made) == ["streams", "hashlife", "streams"]
    assert all(decision.budget.chaos == math.inf for decision in made)
