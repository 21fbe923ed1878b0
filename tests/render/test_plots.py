import csv
import os
import pickle
import subprocess
import sys
from io import BytesIO, StringIO
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import hashlife
from hashlife import Pattern
from tests.support import PROGRAM, reference

SVG = "{http://www.w3.org/2000/svg}"


def labels(plot):
    return {text.text for text in ElementTree.fromstring(plot.svg()).iter(f"{SVG}text")}


def new_axes():
    return Figure().add_subplot()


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


@pytest.mark.parametrize(("count", "last_label"), [(2**60, "2⁶⁰"), (10**15, "10¹⁴")])
def test_a_vast_run_is_on_log_axes(count, last_label):
    gun = hashlife.load("gosper-glider-gun")
    plot = hashlife.plot(gun, count)
    assert plot.generations[-1] == count
    assert all(early < late <= 2 * early for early, late in pairwise(plot.generations[1:]))
    assert plot.populations[::50] == tuple(gun[time].population for time in plot.generations[::50])
    assert {"generation (log scale)", "population (log scale)", last_label} <= set(labels(plot))


def test_a_plot_goes_on_the_users_axes_as_it_is():
    plot = hashlife.plot(hashlife.load("acorn"), 6000)
    axes = new_axes()
    (line,) = plot.draw(axes, color="red")
    assert list(axes.lines) == [line]
    assert line.get_xydata().tolist() == list(map(list, enumerate(plot.populations)))
    assert (line.get_color(), line.get_label()) == ("red", "Acorn (B3/S23)")
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("generation", "population")
    with pytest.raises(hashlife.ArgumentError, match="Axes"):
        plot.draw(axes.figure)


def test_log_axes_keep_the_true_values():
    plot = hashlife.plot(hashlife.load("gosper-glider-gun"), 2**40, step=2**37, log=True)
    axes = new_axes()
    (line,) = plot.draw(axes)
    assert (axes.get_xscale(), axes.get_yscale()) == ("log", "log")
    assert line.get_xydata()[-1].tolist() == [2**40, plot.populations[-1]]


def test_counts_beyond_a_float():
    # A gun that fires five cells in 30 generations has a sixth as many cells as generations.
    count = 6 * 10**400
    linear = hashlife.Plot((0, count // 2, count), (36, count // 12, count // 6), False, "Gun")
    axes = new_axes()
    (line,) = linear.draw(axes)
    assert line.get_xydata().tolist() == [[0, 0], [3, 0.5], [6, 1]]
    assert axes.get_xlabel() == "generation, in units of 10⁴⁰⁰"
    log = hashlife.Plot((0, 1, 2**2000), (1, 2, 2**1000), True, "Gun")
    (line,) = log.draw(new_axes())
    assert line.get_xydata().ravel() == pytest.approx([0, 1, 2000, 1000])
    assert {"2²⁰⁰⁰", "2¹⁰⁰⁰"} <= labels(log)


def test_the_peak_is_where_it_should_be_in_a_png():
    plot = hashlife.plot(hashlife.load("acorn"), 6000)
    pixels = np.asarray(Image.open(BytesIO(plot.png())).convert("RGB"), int)
    rows, columns = np.nonzero(pixels[..., 2] - pixels[..., 0] > 100)
    peak = np.interp(columns[rows.argmin()], [columns.min(), columns.max()], [0, 6000])
    assert peak == pytest.approx(4408, abs=20)


def test_several_patterns_share_a_plot(cli):
    names = ["diehard", "r-pentomino"]
    alone = tuple(hashlife.plot(hashlife.load(name), 150) for name in names)
    plot = hashlife.plot(map(hashlife.load, names), 150)
    assert plot.series == alone
    assert pickle.loads(pickle.dumps(plot)) == plot
    lines = plot.draw(new_axes())
    assert [tuple(line.get_ydata()) for line in lines] == [one.populations for one in alone]
    assert {"Diehard (B3/S23)", "R-pentomino (B3/S23)"} <= labels(plot)
    assert plot.text().startswith("* Diehard (B3/S23)   + R-pentomino (B3/S23)")
    printed = cli("plot", *names, 150, "-o", "-").stdout
    assert printed == plot.csv()
    rows = [tuple(row.values()) for row in csv.DictReader(StringIO(printed))]
    assert rows == [
        (one.title, str(time), str(cells))
        for one in alone
        for time, cells in enumerate(one.populations)
    ]


def test_patterns_without_names_are_told_apart(cli):
    plot = hashlife.plot([hashlife.soup(4, seed=seed) for seed in range(12)], 1)
    assert {"1: B3/S23", "8: B3/S23", "4 more"} <= labels(plot)
    assert '"2o$2o!",0,4' in cli("plot", "3o!", "2o$2o!", 0, "-o", "-").stdout


def test_titles_stay_text():
    titles = ["$x^$ and $", "_hidden", '=1+"2",3', "生命 <b>"]
    plot = hashlife.plot([hashlife.load("block")] * 4, 0, titles=titles)
    assert set(titles) <= {label.lstrip("\u200b") for label in labels(plot)}
    assert Image.open(BytesIO(plot.png())).text["Title"] == ", ".join(titles)
    first_column = [row[0] for row in csv.reader(StringIO(plot.csv()))]
    assert first_column == ["pattern", *titles[:2], "'" + titles[2], titles[3]]


def test_the_users_settings_neither_matter_nor_change():
    plot = hashlife.plot(hashlife.load("glider"), 4)
    expected = plot.svg()
    with matplotlib.rc_context({"text.usetex": True, "savefig.bbox": "tight", "font.size": 40}):
        assert plot.svg() == expected
        assert matplotlib.rcParams["font.size"] == 40


def test_only_a_png_or_svg_plot_imports_matplotlib():
    program = """
import sys, hashlife
glider = hashlife.load("glider")
plot = hashlife.plot(glider, 4)
plot.csv(), plot.text(), hashlife.draw(glider, caption=True).png()
assert "matplotlib" not in sys.modules
plot.png()
assert "matplotlib" in sys.modules and "matplotlib.pyplot" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize(
    ("source", "count"), [("block", 0), ("block", 1), ("diehard", 200), ("glider", 2**1100)]
)
def test_odd_runs_can_be_drawn(source, count, log):
    plot = hashlife.plot(hashlife.load(source), count, log=log, step=count // 4 or None)
    assert Image.open(BytesIO(plot.png((301, 203), theme="dark"))).size == (301, 203)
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


@pytest.mark.parametrize("backend", ["NoSuchBackend", "module://no_such_backend"])
def test_a_backend_that_matplotlib_lacks_makes_no_difference(cli, backend):
    command = [*PROGRAM, "plot", "acorn", "9", "-o", "there.png"]
    subprocess.run(command, env=os.environ | {"MPLBACKEND": backend}, check=True)
    cli("plot", "acorn", 9, "-o", "here.png")
    assert Path("there.png").read_bytes() == Path("here.png").read_bytes()
