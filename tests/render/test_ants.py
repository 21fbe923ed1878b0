from collections import defaultdict
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import hashlife
from tests.render.decoding import colours_in
from tests.support import records

WHITE, RED = (255, 255, 255), (225, 29, 72)


def plain_ant(rule, steps):
    """The coloured cells, and where the ant is."""
    cells, (x, y), (dx, dy) = {}, (0, 0), (0, -1)
    for _ in range(steps):
        colour = cells.get((x, y), 0)
        dx, dy = (-dy, dx) if rule[colour] == "R" else (dy, -dx)
        cells[x, y] = (colour + 1) % len(rule)
        x, y = x + dx, y + dy
    return {cell: colour for cell, colour in cells.items() if colour}, (x, y)


def assert_shows(image, region, rule, steps):
    """Each colour has one ink of its own, but for the ant's own cell, which has the mark."""
    cells, ant = plain_ant(rule, steps)
    inks = defaultdict(set)
    for cell, ink in colours_in(image, region).items():
        if cell != ant:
            inks[cells.pop(cell, 0)].add(ink)
    assert set(cells) <= {ant}
    assert inks[0] == {WHITE}
    assert len(set.union(*inks.values())) == sum(map(len, inks.values())) == len(inks)
    rows, columns = np.nonzero((np.asarray(image.convert("RGB")) == RED).all(axis=2))
    scale = image.width // region[2]
    assert (region[0] + columns.mean() // scale, region[1] + rows.mean() // scale) == ant


@pytest.mark.parametrize(
    ("rule", "steps"), [("RL", 11000), ("LLRR", 5000), ("LRRRRRLLR" * 2, 3000)]
)
def test_pixels_are_the_colours(rule, steps):
    picture = hashlife.draw(hashlife.Ant(rule).advance(steps), scale=16)
    assert_shows(picture.image(), picture.region, rule, steps)


def test_a_gif_runs_from_the_start_to_the_count(cli):
    options = "--rule LLRR --frames 4 --region -10,-10,20,20 --scale 16 --json"
    (record,) = records(cli("ant", 300, "-o", "ant.gif", *options.split()))
    assert record["steps"] == 300
    with Image.open("ant.gif") as gif:
        assert gif.n_frames == 4
        for frame in range(4):
            gif.seek(frame)
            assert_shows(gif, (-10, -10, 20, 20), "LLRR", 100 * frame)


def test_svg_marks_each_ant_with_its_heading(cli):
    options = "--ant 0,0,N --ant 5,2,E --region 0,0,8,4 --scale 20"
    cli("ant", 0, "-o", "ants.svg", *options.split())
    root = ElementTree.parse("ants.svg").getroot()
    discs = [(float(disc.get("cx")), float(disc.get("cy"))) for disc in root.findall("{*}circle")]
    tips = [arrow.get("points").split()[0].split(",") for arrow in root.findall("{*}polygon")]
    assert discs == [(10, 10), (110, 50)]
    assert np.sign(np.array(tips, float) - discs).tolist() == [[0, -1], [1, 0]]


def test_jupyter_shows_a_vast_highway():
    image = Image.open(BytesIO(hashlife.Ant().advance(10**18)._repr_png_())).convert("L")
    rows, columns = np.nonzero(np.asarray(image) < 60)
    assert len(set(rows)) > 400
    assert np.ptp(rows + columns) <= 2


def test_the_last_colour_of_the_longest_rule_has_an_ink():
    ant = hashlife.Ant("R" * 256).advance(4 * 255)  # round and round one block
    picture = hashlife.draw(ant, scale=16)
    assert colours_in(picture.image(), picture.region)[1, 1] != WHITE


def test_piped_play_prints_frames(cli):
    frames = cli("ant", 5, "--play", "--step", 4, "--delay", 0).stdout.split("\n\n")
    assert frames == [
        "step 0  population 0  rule RL\n^",
        "step 4  population 4  rule RL\n^o\noo",
        "step 5  population 3  rule RL\n<.o\n.oo",
        "",
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        "-o a.gif --frames 1e9",
        "-o a.png --size 99999",
        "-o no/a.png",
        "-o a.png --frames 5",
        "-o a.rle --scale 5",
        "--step 5",
        "--play --json",
    ],
)
def test_the_absurd_is_refused_before_anything_runs(cli, tmp_path, arguments):
    assert cli("ant", "1e18", "--rule", "LLRR", *arguments.split()).exit_code in (1, 2)
    assert list(tmp_path.iterdir()) == []
