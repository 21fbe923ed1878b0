"""Long runs on the tiles, in which most wake only in part. HashLife must give the same cells."""

from functools import cache

import pytest

import hashlife


@cache
def expected(rule, side, count):
    """The end is kept as text, since a pattern would count against other tests' memory limits."""
    hashlife.configure(engine="hashlife")
    return hashlife.soup(side, seed=side, rule=rule).advance(count).dumps()


@pytest.mark.parametrize(
    ("rule", "side", "count"),
    [
        ("B3/S23", 300, 1501),
        ("B3/S23", 1500, 100),  # There are enough tiles to prefetch, and for threads.
        ("B3678/S34678", 200, 604),
        ("B2e3-a/S23-q", 150, 305),
        ("B017/S1", 100, 201),
        ("23/36/3", 200, 303),
        ("LifeHistory", 150, 500),
    ],
)
def test_tiles_that_wake_in_part(kernel, rule, side, count):
    end = hashlife.loads(expected(rule, side, count))
    assert end.population
    hashlife.configure(engine="tiles", threads=3)
    assert hashlife.soup(side, seed=side, rule=rule).advance(count) == end


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_ships_cross_every_edge_of_a_tile(kernel, degrees):
    hashlife.configure(engine="tiles")
    for name in ("glider", "lwss"):
        ship = hashlife.load(name).rotate(degrees)
        (x, y, _, _), (next_x, next_y, _, _) = ship.bounding_box, ship[4].bounding_box
        assert ship[8000] == ship.translate(2000 * (next_x - x), 2000 * (next_y - y))
