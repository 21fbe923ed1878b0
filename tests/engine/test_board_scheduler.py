"""The board scheduler's decisions, in runs whose times are made up."""

from collections import Counter

from hashlife.engine.boards.scheduler import BITMAP, STRIDE, BoardJob, BoardScheduler
from hashlife.engine.scheduler import Decision, Outcome

BOARD = BoardJob(
    10**6,
    leaves=10,
    free_generations=0,
    longest_stride=None,
    bitmap_bytes=1e7,
    bitmap_generations=None,
)


def simulate(job, stride_seconds, bitmap_pace=2e-4):
    """The decisions of a whole run, and the seconds that each engine took."""
    scheduler = BoardScheduler()
    decisions = []
    seconds = Counter()
    while job.generations:
        assert len(decisions) < 20_000
        decision = scheduler.decide(job)
        done = decision.generations
        assert 0 < done <= job.generations
        cost = done * bitmap_pace if decision.engine == BITMAP else stride_seconds(done)
        if cost > decision.budget.seconds:
            done, cost = 0, decision.budget.seconds
        scheduler.record(job, decision, Outcome(done, 0, cost))
        job = job._replace(generations=job.generations - done)
        decisions.append(decision)
        seconds[decision.engine] += cost
    return decisions, seconds


def regular(generations):
    return 1e-4 * generations.bit_length()


def chaotic(generations):
    return 0.01 * generations


def test_a_short_job_on_a_small_board_is_one_bitmap():
    (only,), _ = simulate(BOARD._replace(generations=500, bitmap_bytes=1e4), regular, 2e-7)
    assert only.engine == BITMAP


def test_a_few_generations_of_a_few_cells_are_not_worth_a_large_bitmap():
    (only,), _ = simulate(BOARD._replace(generations=3), regular)
    assert only.engine == STRIDE


def test_cells_far_from_any_edge_run_on_the_plane_for_as_long_as_they_can():
    decisions, _ = simulate(BOARD._replace(free_generations=300_000), regular)
    assert decisions[0] == Decision(STRIDE, 300_000)


def test_regular_cells_take_ever_longer_strides():
    decisions, seconds = simulate(BOARD._replace(generations=2**10_000), regular)
    assert len(decisions) < 40
    assert seconds[STRIDE] > 10 * seconds[BITMAP]


def test_chaos_runs_as_a_bitmap_and_loses_little_to_strides():
    _, seconds = simulate(BOARD._replace(leaves=30_000), chaotic)
    assert 0 < seconds[STRIDE] < 0.1 * seconds[BITMAP]


def test_strides_take_over_once_they_are_long_enough_to_win():
    _, seconds = simulate(BOARD._replace(generations=10**9, leaves=30_000), lambda _: 0.15)
    assert seconds.total() < 60  # the bitmap alone would take 200,000


def test_the_bitmap_gets_a_share_in_which_to_find_a_cycle():
    job = BOARD._replace(generations=10**9, longest_stride=10**5)
    decisions, seconds = simulate(job, lambda _: 0.01)
    assert max(d.generations for d in decisions if d.engine == STRIDE) == 10**5
    assert 0 < seconds[BITMAP] < 0.1 * seconds[STRIDE]


def test_a_window_is_never_run_for_longer_than_it_is_good():
    job = BOARD._replace(generations=10**4, leaves=30_000, bitmap_generations=300)
    decisions, _ = simulate(job, chaotic)
    assert max(d.generations for d in decisions if d.engine == BITMAP) == 300


def test_strides_stay_short_if_longer_ones_are_far_dearer():
    def cliff(generations):
        return 0.01 if generations <= 1000 else 0.01 * generations

    _, seconds = simulate(BOARD._replace(bitmap_bytes=None), cliff)
    assert seconds[STRIDE] < 10 * 0.01 * BOARD.generations / 1000


def test_strides_shorten_when_they_meet_chaos():
    spent = []

    def calm_at_first(generations):
        spent.append(generations)
        return regular(generations) if len(spent) <= 3 or generations <= 64 else 1e9

    decisions, _ = simulate(BOARD._replace(generations=20_000, bitmap_bytes=None), calm_at_first)
    assert max(spent[:3]) > 64 >= decisions[-1].generations
