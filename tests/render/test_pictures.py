import re
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import hashlife
from hashlife import Pattern
from tests.render.decoding import cells_in, cells_in_text, colours_in
from tests.support import reference

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = '<script>&amp;"\x1b[2J\x07\uffff'


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("scale", [1, 3, 8])
def test_pixels_are_the_cells(scale, theme):
    cells = reference.soup(50, 40, 1, x=10**30, y=-17)
    picture = hashlife.draw(Pattern.from_cells(cells), scale=scale, theme=theme)
    assert cells_in(Image.open(BytesIO(picture.png())), picture.region, theme) == cells


def test_a_region_is_shown_exactly(cli):
    cli("render", "acorn", "-g", 300, "--region", "-20,-2^3,50,30", "--scale", 1, "-o", "a.png")
    later = reference.run(hashlife.load("acorn"), 300)
    expected = {(x, y) for x, y in later if -20 <= x < 30 and -8 <= y < 22}
    with Image.open("a.png") as image:
        assert image.size == (50, 30)
        assert cells_in(image, (-20, -8, 50, 30)) == expected != set()


@pytest.mark.parametrize("size", [(1, 1), (7, 300), (333, 217), (1920, 1080)])
def test_everything_fits_in_the_size_asked_for(size):
    pattern = hashlife.load("acorn").advance(500)
    picture = hashlife.draw(pattern, size=size)
    assert picture.image().size == size
    assert pattern.crop(*picture.region) == pattern


def test_only_large_cells_have_a_grid():
    def colours(**options):
        return len(hashlife.draw(hashlife.load("glider"), **options).image().getcolors())

    assert (colours(scale=8), colours(scale=8, grid=False), colours(scale=3)) == (3, 2, 2)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_denser_is_stronger_and_a_lone_glider_stands_out(theme):
    parts = [hashlife.soup(256, density, seed=1) for density in (0.05, 0.3, 1)]
    pattern = hashlife.load("glider")
    for index, part in enumerate(parts, 1):
        pattern |= part.translate(512 * index, 0)
    picture = hashlife.draw(pattern, region=(0, 0, 2048, 16), size=(128, 1), theme=theme)
    row = np.asarray(picture.image().convert("L"), int)[0]
    contrasts = [abs(row[x] - row[10]) for x in (0, 35, 67, 99)]
    assert 60 < contrasts[0] < contrasts[1] < contrasts[2] < contrasts[3]


def test_the_gun_at_2_to_the_100_is_an_unbroken_diagonal():
    image = hashlife.draw(hashlife.load("gosper-glider-gun")[2**100], size=300).image()
    rows, columns = np.nonzero(np.asarray(image.convert("L")) < 200)
    assert np.abs(rows - columns).max() <= 1
    assert len(set(rows)) == np.ptp(rows) + 1 >= 256


def test_a_board_is_framed_and_set_off():
    picture = hashlife.draw(hashlife.load("blinker").on_board(9, 5), scale=4)
    colours = colours_in(picture.image(), picture.region)
    outside = colours[picture.region[:2]]
    on_board = {cell for cell, colour in colours.items() if colour != outside}
    assert on_board == {(x, y) for x in range(-4, 5) for y in range(-2, 3)}


def test_nothing_is_a_blank_picture():
    assert len(hashlife.draw(Pattern.from_cells([]), grid=False).image().getcolors()) == 1


def test_svg_has_the_cells():
    cells = reference.soup(30, 20, 2, x=-7, y=4)
    picture = hashlife.draw(Pattern.from_cells(cells), scale=10)
    (path,) = ElementTree.fromstring(picture.svg()).findall(f".//{SVG}path[@fill]")
    left, top, _, _ = picture.region
    runs = [map(int, run) for run in re.findall(r"M(\d+) (\d+)h(\d+)v1h-\3z", path.get("d"))]
    assert {(left + x + i, top + y) for x, y, length in runs for i in range(length)} == cells


def test_a_name_stays_text():
    pattern = hashlife.load("glider").with_notes(name=HOSTILE)
    plot = hashlife.plot(pattern, 8)
    for document in (hashlife.draw(pattern).svg(), plot.svg()):
        root = ElementTree.fromstring(document)
        assert root.find(f"{SVG}title").text.startswith('<script>&amp;"\\x1b[2J\\x07')
        assert not [element for element in root.iter() if "script" in element.tag]
    assert "\x1b" not in plot.text()
    assert "\x1b" not in Image.open(BytesIO(plot.png())).text["Title"]


@pytest.mark.parametrize("style", ["text", "blocks", "braille"])
def test_text_has_the_cells(style):
    cells = reference.soup(31, 23, 3)
    text = hashlife.draw(Pattern.from_cells(cells)).text((40, 23), style=style)
    assert cells_in_text(text.split("\n")) == cells


def test_piped_output_is_plain(cli):
    assert cli("render", "glider").stdout == ".o.\n..o\nooo\n"
    far = cli("render", "gosper-glider-gun", "-g", "2^100", "--size", "40x20")
    assert 10 <= len(far.stdout.splitlines()) <= 20
    assert "zoomed out" in far.stderr


def test_jupyter_gets_pictures():
    glider = hashlife.load("glider")
    assert glider._repr_png_() == hashlife.draw(glider).png()
    for thing in (hashlife.ages(glider, 3), hashlife.draw(glider), hashlife.plot(glider, 4)):
        assert Image.open(BytesIO(thing._repr_png_())).format == "PNG"
    assert (
        hashlife.animate(glider, 2)._repr_html_().startswith('<img src="data:image/gif;base64,R0')
    )


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("-o a.png --size 100000", 1, "at most"),
        ("-o a.png --scale 1000000", 1, "at most"),
        ("-o a.svg --scale 9 --region 0,0,2^60,5", 1, "at most"),
        ("-o a.gif --frames 1e9", 1, "at most"),
        ("-o a.gif --frames 0", 1, "at least"),
        ("-o a.gif --frames 4000 --size 4000", 1, "at most"),
        ("-o a.gif --delay nan", 1, "delay"),
        ("--size 100000", 1, "at most"),
        ("-o a.jpg", 2, ".png or .svg or .gif"),
        ("-o missing/a.png", 1, "no folder"),
        ("-o a.png --frames 3", 2, "FILE.gif"),
        ("--region 1,2,3", 2, "not a region"),
        ("--region 1,2,0,4", 2, "at least"),
    ],
)
def test_the_absurd_is_refused_before_anything_runs(cli, tmp_path, arguments, status, message):
    result = cli("render", "acorn", "--rule", "B234/S1", "-g", "2^60", *arguments.split())
    assert (result.exit_code, list(tmp_path.iterdir())) == (status, [])
    assert message in result.stderr


@pytest.mark.parametrize(
    "options", [{"theme": "pink"}, {"size": 0}, {"scale": 0}, {"scale": 1.5}, {"region": (1, 2)}]
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(hashlife.ArgumentError):
        hashlife.draw(hashlife.load("glider"), **options)


def test_too_intricate_an_svg_is_refused():
    with pytest.raises(hashlife.LimitError, match="shapes"):
        hashlife.draw(hashlife.soup(3000, seed=1), scale=1).svg()
