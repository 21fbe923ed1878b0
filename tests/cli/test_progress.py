"""The time left that the progress bar shows, from made-up measurements."""

import pytest

from hashlife.cli.progress import Forecast
from hashlife.support.control import Control


@pytest.mark.parametrize(
    ("total", "measurements", "expected"),
    [
        (100, [(10, 1)], None),
        (100, [(10, 1), (11, 1.5)], None),
        (100, [(10, 1), (10, 9)], None),
        (100, [(10, 1), (20, 2)], "8 s"),
        (100, [(90, 0), (10, 1), (20, 2)], "8 s"),
        (10_000, [(9_000, 1), (9_010, 11)], "16 min"),
        (10**5, [(0, 0), (10, 10)], "28 h"),
        (10**6, [(0, 0), (10, 10)], "12 days"),
        (2**2000, [(0, 0), (10, 10)], "over a year"),
        (2**2000, [(0, 0), (2**1999, 10)], "10 s"),
        (10_250, [(0, 0), (10_000, 100), (10_100, 200), (10_200, 300)], "50 s"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_time_left_follows_the_recent_pace(total, measurements, expected):
    forecast = Forecast(total)
    for done, seconds in measurements:
        forecast.note(done, seconds)
    assert forecast.time_left() == expected


def test_progress_passes_over_low_reports_and_forgets_a_stray_high_one():
    control = Control()
    for done in [2**30, *range(100), 0]:
        control.reached(done)
    assert control.furthest == 99
