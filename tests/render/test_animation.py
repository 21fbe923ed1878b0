from io import BytesIO
from itertools import groupby

import numpy as np
import pytest
from PIL import Image, ImageFont, ImageSequence

import hashlife
from hashlife.render.images import shapes
from tests.render.decoding import cells_in
from tests.support import reference


def frames_of(data):
    with Image.open(BytesIO(data)) as gif:
        assert gif.info["loop"] == 0
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]


def test_frames_are_the_generations(cli, tmp_path):
    options = "-g 10 --frames 6 --step 7 --region -20,-15,40,30 --scale 6 --delay 0.25"
    assert cli("render", "r-pentomino", "-o", "r.gif", *options.split()).exit_code == 0
    frames = frames_of((tmp_path / "r.gif").read_bytes())
    start = hashlife.load("r-pentomino")
    assert [cells_in(frame, (-20, -15, 40, 30)) for frame in frames] == [
        reference.run(start, generation) for generation in range(10, 52, 7)
    ]
    assert {frame.info["duration"] for frame in frames} == {250}


def test_a_still_view_holds_every_frame():
    frames = frames_of(hashlife.animate(hashlife.load("glider"), 41, scale=1).gif())
    seen = [cells_in(frame, (0, 0, *frame.size)) for frame in frames]
    assert seen == [reference.run(seen[0], generation) for generation in range(41)]
    assert len(seen[0]) == 5


@pytest.mark.parametrize(
    ("name", "options", "count"),
    [
        ("pulsar", {}, 3),
        ("pentadecathlon", {"step": 6}, 5),
        ("glider", {"follow": True}, 4),
        ("copperhead", {"follow": True, "scale": 7}, 10),
    ],
)
def test_one_period_loops_without_a_seam(name, options, count):
    pattern = hashlife.load(name)
    loop = frames_of(hashlife.animate(pattern, **options).gif())
    twice = frames_of(hashlife.animate(pattern, 2 * count, **options).gif())
    assert len(loop) == count
    assert [frame.tobytes() for frame in twice] == [frame.tobytes() for frame in 2 * loop]


def test_a_gun_is_run_until_its_stream_has_left_the_picture():
    gun, region = hashlife.load("gosper-glider-gun"), (-2, -2, 60, 40)
    film = hashlife.animate(gun, region=region, scale=2)
    assert len(film.generations) == 30
    last = frames_of(film.gif())[-1]
    assert cells_in(last, region) == set(gun[30 * 2**40 - 1].crop(*region))
    assert gun[film.generations[0]].crop(*region) == gun[film.generations[-1] + 1].crop(*region)


def test_ages_reach_their_cap_before_a_loop():
    ages = hashlife.ages(hashlife.load("blinker"))
    first = frames_of(hashlife.animate(ages, region=(-3, -3, 9, 9)).gif())[0]
    later = hashlife.draw(ages.advance(1000), region=(-3, -3, 9, 9)).image().convert("RGB")
    assert np.array_equal(first, later)


def test_following_what_has_no_period_keeps_it_in_view():
    start = hashlife.load("r-pentomino")
    frames = frames_of(hashlife.animate(start, 8, step=20, follow=True, scale=1).gif())
    populations = [len(cells_in(frame, (0, 0, *frame.size))) for frame in frames]
    assert populations == [start[generation].population for generation in range(0, 160, 20)]


def test_a_board_loops_when_its_glider_is_back():
    glider = hashlife.load("glider").with_rule("B3/S23:T8,8")
    assert len(hashlife.animate(glider).generations) == 32


def pictures_and_seconds(data):
    """Each picture that a GIF shows, and for how long, however many frames that takes."""
    runs = groupby(frames_of(data), key=lambda frame: frame.tobytes())
    return [(pixels, sum(frame.info["duration"] for frame in run) / 1000) for pixels, run in runs]


def test_a_picture_may_stay_for_longer_than_one_frame_can(cli, tmp_path):
    options = ["--frames", 1000, "--delay", 1, "--scale", 2, "-o", "x.gif"]
    assert cli("render", "diehard", *options).exit_code == 0
    shown = pictures_and_seconds((tmp_path / "x.gif").read_bytes())
    assert [seconds for _, seconds in shown] == [1] * 130 + [870]


def test_a_still_life_keeps_its_whole_duration():
    block = hashlife.load("block")
    shown = pictures_and_seconds(hashlife.animate(block, 40, delay=60).gif())
    assert shown == [(hashlife.draw(block).image().convert("RGB").tobytes(), 2400)]


def test_pictures_that_follow_a_long_pause_are_right():
    """The glider takes more than 20 frames to come into view."""
    glider = hashlife.load("glider")
    options = {"region": (9, 9, 6, 6), "scale": 6, "theme": "dark"}
    slow = pictures_and_seconds(hashlife.animate(glider, 100, delay=60, **options).gif())
    quick = pictures_and_seconds(hashlife.animate(glider, 100, delay=1, **options).gif())
    assert slow[0][1] > 655.35
    assert len(slow) > 10
    assert slow == [(pixels, 60 * seconds) for pixels, seconds in quick]


def test_pillow_is_given_only_what_its_oldest_release_takes(monkeypatch):
    """Pillow 10.1 refuses a Path for a font, and adds up all the durations of a still picture."""
    truetype, save = ImageFont.truetype, Image.Image.save
    fonts, spare_durations = [], []

    def note_font(file, size):
        fonts.append(type(file))
        return truetype(file, size)

    def note_save(image, *arguments, append_images, duration, **options):
        rest = list(append_images)
        spare_durations.append(len(duration) - 1 - len(rest))
        save(image, *arguments, append_images=rest, duration=duration, **options)

    monkeypatch.setattr(ImageFont, "truetype", note_font)
    monkeypatch.setattr(Image.Image, "save", note_save)
    shapes._font.cache_clear()
    shapes.text_width("a", 12)
    hashlife.animate(hashlife.load("block"), 12, delay=60)
    assert (fonts, spare_durations) == ([str], [0, 0])
