"""`play` and `render` in a real pseudo-terminal, read back through a terminal emulator."""

import os
import select
import signal
import subprocess
import time
from contextlib import ExitStack

import pyte
import pytest

import hashlife
from tests.render.decoding import at_origin, cells_in_text
from tests.support import PROGRAM, reference
from tests.support.systems import WINDOWS
from tests.support.waiting import wait_until

if not WINDOWS:
    import pty
    import termios

ENTER_SCREEN, LEAVE_SCREEN, SHOW_CURSOR = b"\x1b[?1049h", b"\x1b[?1049l", b"\x1b[?25h"
RIGHT = "\x1b[C"


class Terminal:
    def __init__(self, arguments, stdin, environment):
        self.ours, self.theirs = pty.openpty()
        self.modes = termios.tcgetattr(self.theirs)
        self.screen = pyte.Screen(100, 30)
        self.stream = pyte.ByteStream(self.screen)
        self.resize(100, 30)
        self.received = b""
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in ("NO_COLOR", "COLUMNS", "LINES")
        }
        self.process = subprocess.Popen(
            [*PROGRAM, *map(str, arguments)],
            stdin=stdin or self.theirs,
            stdout=self.theirs,
            stderr=self.theirs,
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
            start_new_session=True,
        )

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.ours)
        os.close(self.theirs)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.theirs, (rows, columns))

    def press(self, keys):
        os.write(self.ours, keys.encode())

    def read(self, seconds):
        if ready := select.select([self.ours], [], [], seconds)[0]:
            data = os.read(self.ours, 1 << 16)
            self.received += data
            self.stream.feed(data)
        return ready

    def wait(self, condition):
        wait_until(condition, between=self.read, describe=lambda: "\n".join(self.screen.display))

    def wait_for(self, *texts):
        self.wait(lambda: all(text in self.screen.display[-2] for text in texts))

    def dots(self):
        return cells_in_text(self.screen.display[:-2])

    def status(self):
        """Waits for the exit."""
        self.wait(lambda: self.process.poll() is not None and not self.read(0))
        return self.process.returncode

    def is_restored(self):
        ending = self.received.rpartition(ENTER_SCREEN)[2]
        same_modes = termios.tcgetattr(self.theirs) == self.modes
        return same_modes and LEAVE_SCREEN in ending and SHOW_CURSOR in ending


@pytest.fixture
def terminal():
    if WINDOWS:
        pytest.skip("Windows has no Unix terminals: test_windows.py tests its console")
    with ExitStack() as stack:

        def start(*arguments, stdin=None, **environment):
            started = Terminal(arguments, stdin, environment)
            stack.callback(started.close)
            return started

        yield start


def doubled(cells):
    return {(2 * x + i, 2 * y + j) for x, y in cells for i in (0, 1) for j in (0, 1)}


def test_stepping_on_and_back(terminal):
    shown = terminal("play", "r-pentomino", "--paused")
    start = hashlife.load("r-pentomino")
    steps = [("", 0), ("nnn", 3), ("]]]n", 11), ("[[b", 9), ("[b", 8), ("]]]]]b", 0)]
    for keys, generation in steps:
        shown.press(keys)
        cells = reference.run(start, generation)
        shown.wait_for(f"generation {generation} ", f"population {len(cells)} ", "rule B3/S23")
        assert at_origin(shown.dots()) == at_origin(doubled(cells))
    assert b"\x1b[2J" not in shown.received  # clearing would flicker
    shown.press(" ")
    shown.wait(lambda: "paused" not in shown.screen.display[-2])
    shown.wait(lambda: "generation 0 " not in shown.screen.display[-2])


def test_zooming_panning_fitting_and_resizing(terminal):
    shown = terminal("play", "pulsar", "--paused", NO_COLOR="1")
    pulsar = at_origin(set(hashlife.load("pulsar")))
    shown.wait_for("zoom 2:1")
    fitted = shown.dots()
    shown.press(RIGHT)
    shown.wait(lambda: shown.dots() == {(x - 12, y) for x, y in fitted})
    shown.press("-")
    shown.wait_for("zoom 1:1")
    assert at_origin(shown.dots()) == pulsar
    shown.press("-" * 40)
    shown.wait_for("zoom 1:2^40")
    assert len(shown.dots()) == 1
    shown.press("f")
    shown.wait(lambda: shown.dots() == fitted)
    shown.resize(60, 12)
    shown.wait(lambda: at_origin(shown.dots()) == pulsar)
    shown.wait_for("generation 0")
    assert b"38;" not in shown.received


def test_flying_out_to_2_to_the_50(terminal):
    shown = terminal("play", "gosper-glider-gun", "--paused")
    shown.wait_for("paused")
    shown.press("]" * 50 + "n")
    shown.wait_for("generation 2^50")
    assert len({y for _, y in shown.dots()}) > 20


@pytest.mark.parametrize(
    ("ending", "status"),
    [("q", 0), ("\x1b", 0), ("\x03", 130), (signal.SIGINT, 130), (signal.SIGTERM, 143)],
)
def test_the_terminal_is_restored(terminal, ending, status):
    shown = terminal("play")
    shown.wait_for("rule B3/S23:P30,30")
    assert not shown.is_restored()
    shown.press(ending) if isinstance(ending, str) else shown.process.send_signal(ending)
    assert shown.status() == status
    assert shown.is_restored()


def test_a_key_cuts_short_an_endless_step(terminal):
    shown = terminal("play", "acorn", "--rule=B234/S1", "--step=2^40", "--delay=0", "--paused")
    shown.wait_for("generation 0", "paused")
    shown.press(" ")
    # The player shows that it is going on, and then starts the step before it reads another key.
    shown.wait(lambda: "paused" not in shown.screen.display[-2])
    shown.press("q")
    assert shown.status() == 0


def test_a_run_ends_on_its_last_generation(terminal):
    shown = terminal("play", "glider", "--generations", 10, "--step", 4, "--delay", 0)
    assert shown.status() == 0
    assert shown.is_restored()
    assert b"generation 10 " in shown.received.rpartition(LEAVE_SCREEN)[2]


def test_keys_work_when_the_pattern_is_piped_in_and_its_name_stays_text(terminal, tmp_path):
    file = tmp_path / "named.rle"
    file.write_text("#N <&\x1b]0;title\x07\nx = 3, y = 1\n3o!")
    with file.open() as stdin:
        shown = terminal("play", "-", "--paused", stdin=stdin)
    shown.wait_for(r"<&\x1b]0;title\x07")
    shown.press("n")
    shown.wait_for("generation 1 ")
    assert shown.screen.title == ""


@pytest.mark.parametrize("side", [50, 100])
def test_render_fits_the_window(terminal, tmp_path, side):
    soup = hashlife.soup(side, seed=1)
    soup.save(tmp_path / "soup.rle")
    shown = terminal("render", tmp_path / "soup.rle")
    assert shown.status() == 0
    lines = shown.screen.display
    picture = lines[: next(row for row, line in enumerate(lines) if "population" in line)]
    assert at_origin(cells_in_text(picture)) == set(soup)


def test_a_seed_is_shown_whole_or_not_at_all(terminal):
    shown = terminal("play", "--seed", 272326986948, "--paused")
    shown.wait_for("seed 272326986948")
    shown.resize(85, 30)
    shown.press("n")
    shown.wait_for("generation 1 ")
    shown.wait(lambda: not any("seed" in line for line in shown.screen.display))


def test_piped_frames_of_the_default_board(cli, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    result = cli("play")
    seed = int(result.stderr.split()[1].replace(",", ""))
    cells = set(hashlife.soup(30, 0.5, seed=seed).translate(-15, -15))
    frames = result.stdout.removesuffix("\n\n").split("\n\n")
    assert len(frames) == 51
    assert 0.5 < max(waits) <= 0.6
    for generation, frame in enumerate(frames):
        headline, *rows = frame.split("\n")
        assert headline == f"generation {generation}  population {len(cells)}  rule B3/S23:P30,30"
        assert [len(row) for row in rows] == [30] * 30
        assert {(x - 15, y - 15) for x, y in cells_in_text(rows)} == cells
        cells = reference.run_board(cells, 1, 30, 30, wrap=False)


def test_a_piped_source_on_a_board(cli):
    result = cli("play", "acorn", "--board", "160x80", "--generations", 0)
    assert [len(row) for row in result.stdout.splitlines()[1:-1]] == [160] * 80


@pytest.mark.parametrize(
    "arguments", ["glider --seed 1", "--size 999999", "--delay -1", "--step 0", "--density nan"]
)
def test_bad_options_are_refused(cli, arguments):
    result = cli("play", *arguments.split())
    assert (result.exit_code in (1, 2), result.stdout) == (True, "")


def test_an_ant_plays_and_steps_back(terminal):
    shown = terminal("ant", 11000, "--play", "--step", 1000, "--delay", 60)
    shown.wait_for("step 0 ", "rule RL")
    shown.press("n" * 12 + "b")
    shown.wait_for("step 10,000 ", "population 720 ")
    shown.press("q")
    assert shown.status() == 0
