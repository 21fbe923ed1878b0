from io import BytesIO
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import hashlife
from hashlife import Pattern
from tests.support import reference

SVG = "{http://www.w3.org/2000/svg}"


def labels(plot):
    texts = ElementTree.fromstring(plot.svg()).iter(f"{SVG}text")
    return {"^".join(text.itertext()): text.attrib for text in texts}


def test_csv_has_every_generation(cli):
    cells, rows = set(hashlife.load("r-pentomino")), ["generation,population"]
    for generation in range(151):
        rows.append(f"{generation},{len(cells)}")
        cells = reference.step(cells)
    assert cli("plot", "r-pentomino", 150, "-o", "-").stdout.splitlines() == rows


def test_acorn_has_its_published_peak_and_end():
    populations = hashlife.plot(hashlife.load("acorn"), 5206).populations
    assert (max(populations), populations.index(1057), populations[-1]) == (1057, 4408, 633)


@pytest.mark.parametrize("wrap", [False, True])
def test_boards(wrap):
    cells = reference.soup(12, 10, 4, x=-6, y=-5)
    plot = hashlife.plot(Pattern.from_cells(cells, f"B3/S23:{'PT'[wrap]}12,10"), 30)
    expected = [len(reference.run_board(cells, count, 12, 10, wrap)) for count in range(31)]
    assert list(plot.populations) == expected


@pytest.mark.parametrize("rule", ["B03/S23", "B0123478/S34678"])
def test_b0_rules_from_an_odd_generation(rule):
    start = hashlife.soup(12, seed=3, rule=rule).advance(1)
    plot = hashlife.plot(start, 40)
    assert plot.generations == tuple(range(1, 42))
    assert list(plot.populations) == [start[count].population for count in range(41)]


def test_cells_too_far_apart_for_tiles():
    blinker = hashlife.load("blinker")
    pattern = hashlife.load("r-pentomino") | blinker.translate(2**80, 0)
    expected = [3 + len(reference.run(hashlife.load("r-pentomino"), n)) for n in range(9)]
    assert list(hashlife.plot(pattern, 8).populations) == expected


def test_a_step_ends_on_the_count():
    assert hashlife.plot(hashlife.load("acorn"), 25, step=10).generations == (0, 10, 20, 25)


@pytest.mark.parametrize(("count", "last_label"), [(2**60, "2^60"), (10**15, "10^14")])
def test_a_vast_run_is_on_log_axes(count, last_label):
    gun = hashlife.load("gosper-glider-gun")
    plot = hashlife.plot(gun, count)
    assert plot.generations[-1] == count
    assert all(early < late <= 2 * early for early, late in pairwise(plot.generations[1:]))
    assert plot.populations[::50] == tuple(gun[time].population for time in plot.generations[::50])
    assert {"generation (log scale)", "population (log scale)", last_label} <= set(labels(plot))


def test_the_line_agrees_with_the_labels():
    plot = hashlife.plot(hashlife.load("acorn"), 6000)
    root = ElementTree.fromstring(plot.svg())
    *_, line = root.iter(f"{SVG}polyline")
    points = [tuple(map(float, point.split(","))) for point in line.get("points").split()]
    x, y = min(points, key=lambda point: point[1])
    found = labels(plot)
    across = [float(found[label]["x"]) for label in ("4,000", "5,000")]
    assert np.interp(x, across, [4000, 5000]) == pytest.approx(4408, abs=10)
    per_cell = (float(found["200"]["y"]) - float(found["800"]["y"])) / 600
    assert (points[-1][1] - y) / per_cell == pytest.approx(1057 - 633, abs=3)
    red, _, blue = Image.open(BytesIO(plot.png())).getpixel((int(x), int(y) + 3))
    assert blue - red > 80


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize(
    ("source", "count"), [("block", 0), ("block", 1), ("diehard", 200), ("glider", 2**1100)]
)
def test_odd_runs_can_be_drawn(source, count, log):
    plot = hashlife.plot(hashlife.load(source), count, log=log, step=count // 4 or None)
    assert Image.open(BytesIO(plot.png((300, 200), theme="dark"))).size == (300, 200)
    lines = plot.text((50, 14)).split("\n")
    assert (len(lines), max(map(len, lines))) == (14, 50)
    assert "*" in "".join(lines[2:-3])


@pytest.mark.parametrize(
    "arguments",
    ["--step 1", "--step 0", "-o a.png --size 99999", "-o a.svg --size 9", "-o a.gif", "--size 5"],
)
def test_the_absurd_is_refused_before_anything_runs(cli, tmp_path, arguments):
    result = cli("plot", "acorn", "2^60", "--rule", "B234/S1", *arguments.split())
    assert result.exit_code in (1, 2)
    assert list(tmp_path.iterdir()) == []
