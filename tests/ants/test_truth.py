import pytest

from hashlife import Ant, Highway
from tests.support import table


def assert_measures(ant, row):
    left, top, right, bottom = (int(row[key]) for key in ("xmin", "ymin", "xmax", "ymax"))
    assert ant.population == int(row["nonzero"])
    assert ant.bounding_box == (left, top, right - left + 1, bottom - top + 1)


def positions(text):
    return [(int(x), int(y), heading) for ant in text.split() for x, y, heading in [ant.split(",")]]


@pytest.mark.parametrize("row", table("ants.tsv"), ids=lambda row: f"{row['rule']}-{row['steps']}")
def test_one_ant(row):
    ant = Ant(row["rule"]).advance(row["steps"])
    assert ant.ants == ((int(row["x"]), int(row["y"]), row["heading"]),)
    assert_measures(ant, row)
    counts = [ant.to_pattern(colour).population for colour in range(1, ant.colours)]
    assert counts == list(map(int, row["cells_of_colour_1_up"].split(",")))
    if row["highway_onset"] == "none":
        assert ant.highway is None
    else:
        onset, period, *step = (int(row[f"highway_{k}"]) for k in ("onset", "period", "dx", "dy"))
        assert ant.highway == Highway(onset, period, tuple(step))


@pytest.mark.parametrize("row", table("multi_ants.tsv"), ids=lambda row: row["steps"])
def test_several_ants(row):
    ant = Ant(row["rule"], ants=positions(row["start"])).advance(row["steps"])
    assert list(ant.ants) == positions(row["ants"])
    assert_measures(ant, row)
