"""How the streams engine is steered, from made-up measurements."""

from hashlife.engine.algorithms.streams import Effort, adjusted, is_unsuited

USUAL = Effort(strides=10, lookups=200_000, squares=5000, core_blocks=300, ships=1000)


def test_a_stride_with_a_small_overhead_is_kept():
    assert adjusted(1024, USUAL) == 1024


def test_a_stride_grows_if_the_surveys_cost_much():
    assert adjusted(1024, USUAL._replace(core_blocks=30_000)) == 2048
    assert adjusted(1024, USUAL._replace(lookups=0)) == 2048


def test_a_stride_shrinks_if_hashlife_has_all_the_work_but_not_for_ever():
    busy = USUAL._replace(lookups=10**8)
    assert adjusted(1024, busy) == 512
    assert adjusted(64, busy) == 64


def test_chaos_and_regular_streams_are_for_other_engines():
    assert not is_unsuited(USUAL, chaos=0.4)
    assert is_unsuited(USUAL._replace(squares=100_000), chaos=0.4)
    assert is_unsuited(USUAL._replace(ships=10**6), chaos=0.4)
