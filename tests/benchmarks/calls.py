"""Jobs that are timed within this process. A job has a method for each program's turn at it."""

import random
import subprocess
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import hashlife
from hashlife import _native
from tests.benchmarks.commands import Soup, at_size
from tests.benchmarks.harness import Job, Program, Reading, Turn, process
from tests.benchmarks.programs import PEERS, bgolly_command, last_population
from tests.benchmarks.report import spelled
from tests.support import shapes

SCREEN = 1920, 1080

OURS = Program("hashlife", lambda job: job.ours())
LIFELIB = Program("lifelib", lambda job: job.lifelib())
NUMPY = Program("numpy", lambda job: job.numpy())
C_LOOP = Program("C loop", lambda job: job.c_loop())
BGOLLY = Program("bgolly", lambda job: job.bgolly())
LOADING = Program("Loading it", lambda job: job.loading())


def new_lifetree():
    lifelib = pytest.importorskip("lifelib")
    return lifelib.load_rules("b3s23").lifetree(memory=2000, n_layers=1)


shared_lifetree = cache(new_lifetree)


def _lifelib_advancing_soups(search):
    """It stands in for a search. Making the soups is left out."""
    generations = 2**15
    count = search.setting.size(2000, 5)
    tree = new_lifetree()
    soups = [hashlife.soup(16, seed=search.seed, index=index) for index in range(count)]
    patterns = [tree.pattern(soup.dumps()) for soup in soups]

    def read(ends):
        for soup, end in zip(soups[:20], ends, strict=False):
            assert soup[generations].population == end.population
        return Reading(work=count)

    return Turn(lambda: [pattern[generations] for pattern in patterns], read)


LIFELIB_ADVANCING_SOUPS = Program("lifelib, only advancing", _lifelib_advancing_soups)


def small_soup(chance):
    """The runs of a random 8x8 square, which has about 32 live cells."""
    return "$".join("".join(chance.choices("bo", k=8)) for _ in range(8)) + "!"


# These make the arguments of a small call. `place(runs, dx, dy)` makes either program's pattern.


def one_soup(chance, place):
    return [place(small_soup(chance), 0, 0)]


def two_soups(chance, place):
    second = place(small_soup(chance), chance.randint(-6, 6), chance.randint(-6, 6))
    return [*one_soup(chance, place), second]


def soup_and_glider(chance, place):
    return [*one_soup(chance, place), place("bo$2bo$3o!", 0, 0)]


def text_of_soup(header=""):
    return lambda chance, place: [header + small_soup(chance)]


def somewhere(name):
    def arguments(chance, place):
        runs = hashlife.load(name).dumps().partition("rule = B3/S23\n")[2]
        return [place(runs, chance.randint(-999, 999), chance.randint(-999, 999))]

    return arguments


def our_identity(pattern):
    identity = hashlife.identify(pattern)
    return identity.period, identity.apgcode


def lifelibs_identity(pattern):
    identity = pattern.oscar(verbose=False, return_apgcode=True)
    return identity["period"], identity["apgcode"]


def population(pattern):
    return pattern.population


@dataclass
class SmallCall(Job):
    """Every call gets patterns that have just been read, and no program sees a soup twice."""

    make_arguments: Callable
    our_call: Callable
    lifelibs_call: Callable | None = None
    """By default it is spelled as ours is."""
    answer: Callable = population
    """What must be the same in the two results."""

    def prepare(self):
        self.calls = self.setting.size(200, 5)
        self.answers_by_round = {}
        self.rounds_begun = {"ours": 0, "lifelib": 0}

    def ours(self):
        def place(runs, dx, dy):
            return hashlife.loads(runs).translate(dx, dy)

        return self._turn("ours", self.our_call, place)

    def lifelib(self):
        tree = shared_lifetree()

        def place(runs, dx, dy):
            return tree.pattern(runs).shift(dx, dy)

        return self._turn("lifelib", self.lifelibs_call or self.our_call, place)

    def _turn(self, side, call, place):
        self.rounds_begun[side] += 1
        lap = self.rounds_begun[side]
        chance = random.Random(f"{self.setting.seed} {self.setting.row_id} {lap}")
        arguments = [self.make_arguments(chance, place) for _ in range(self.calls)]
        columns = list(zip(*arguments, strict=True))

        def read(results):
            answers = list(map(self.answer, results))
            assert answers == self.answers_by_round.setdefault(lap, answers)
            return Reading(work=self.calls)

        return Turn(lambda: list(map(call, *columns)), read)


@dataclass
class FindEaters(Job):
    """In all eight orientations, with the circuit in memory. lifelib is given their borders."""

    path: Path

    def prepare(self):
        self.eater = hashlife.load("eater-1")
        self.circuit = hashlife.load(at_size(self.path, self.setting))
        self.size = f"{self.circuit.population:,} cells"

    @staticmethod
    def _reading(count, corners):
        assert len(corners) == count > 0
        # The programs put a macrocell's origin in different places.
        return Reading(shapes.cornered(set(corners)))

    def ours(self):
        def run():
            matches = hashlife.find(self.circuit, self.eater)
            return matches.count, matches

        def read(result):
            count, matches = result
            return self._reading(count, [(match.x, match.y) for match in matches])

        return Turn(run, read)

    def lifelib(self):
        tree = new_lifetree()
        unzipped = self.setting.folder / "circuit.mc"
        self.circuit.save(unzipped, bare=True)
        circuit = tree.load(str(unzipped))

        def pattern_of(cells):
            pattern = tree.pattern()
            for cell in cells:
                pattern[cell] = 1
            return pattern

        searches = []
        for orientation in shapes.SQUARE_ORIENTATIONS.values():
            cells = shapes.cornered(shapes.mapped(set(self.eater), orientation))
            searches.append((pattern_of(cells), pattern_of(shapes.around(cells))))

        def run():
            found = [circuit.match(live, dead=dead) for live, dead in searches]
            return sum(places.population for places in found), found

        def read(result):
            count, found = result
            lists = [places.coords().tolist() for places in found if places]
            return self._reading(count, [tuple(cell) for cells in lists for cell in cells])

        return Turn(run, read)


@dataclass
class StepAnt(Job):
    rule: str
    steps: int
    bgollys_steps: int

    def prepare(self):
        self.steps = self.setting.size(self.steps, 10**5)
        self.size = f"{self.steps:,}"

    def ours(self):
        def read(ant):
            return Reading([*ant.ants[0][:2], ant.population], work=self.steps)

        return Turn(lambda: hashlife.Ant(self.rule).advance(self.steps), read)

    def c_loop(self):
        program = self.setting.folder / "dense"
        subprocess.run(["cc", "-O3", "-o", program, PEERS / "ant_dense.c"], check=True)

        def read(output):
            return Reading(list(map(int, output.split())), work=self.steps)

        return process(self, [program, self.rule, self.steps], read)

    def bgolly(self):
        steps = self.setting.size(self.bgollys_steps, 2**10)
        file = self.setting.folder / "ant.rle"
        file.write_text(f"x = 1, y = 1, rule = LangtonsAnt_{self.rule}\nD!\n")

        def read(output):
            ant = hashlife.Ant(self.rule).advance(steps)
            # Golly counts the ant's own cell, whatever its colour.
            is_on_blank = ant.ants[0][:2] not in ant.to_pattern()
            assert last_population(output) == ant.population + is_on_blank
            return Reading(work=steps)

        return process(self, [*bgolly_command("RuleLoader", steps, 2000), "-i", steps, file], read)


def rolled_life(cells):
    """The next generation of a torus, or of a stack of them."""
    columns = cells + np.roll(cells, 1, -2) + np.roll(cells, -1, -2)
    blocks = columns + np.roll(columns, 1, -1) + np.roll(columns, -1, -1)
    return (blocks == 3) | (cells & (blocks == 4))


@dataclass
class StepArray(Job):
    """Life on a torus, from an array to a population."""

    side: int
    generations: int

    def prepare(self):
        side = self.setting.size(self.side, 64)
        self.cells = np.random.default_rng(self.setting.seed).integers(0, 2, (side, side), np.uint8)
        self.generations = self.setting.size(self.generations, 8)
        self.size = spelled(self.generations)

    def ours(self):
        side = len(self.cells)
        _native.forget_results()

        def run():
            start = hashlife.Pattern.from_numpy(self.cells).translate(-(side // 2), -(side // 2))
            return start.with_rule(f"B3/S23:T{side},{side}").advance(self.generations).population

        return Turn(run, Reading)

    def numpy(self):
        def run():
            cells = self.cells
            for _ in range(self.generations):
                cells = rolled_life(cells)
            return int(cells.sum())

        return Turn(run, Reading)


@dataclass
class StepStack(Job):
    """Life on many small tori, from one array to another, on one thread."""

    boards: int
    side: int
    generations: int

    def prepare(self):
        shape = self.setting.size(self.boards, 50), self.side, self.side
        self.cells = np.random.default_rng(self.setting.seed).integers(0, 2, shape, np.uint8)
        self.size = f"{shape[0]:,} boards"

    @staticmethod
    def _reading(cells):
        return Reading(zlib.crc32(cells))

    def ours(self):
        def run():
            hashlife.configure(threads=1)
            try:
                return hashlife.advance_arrays(self.cells, self.generations, wrap=True)
            finally:
                hashlife.configure()

        return Turn(run, self._reading)

    def numpy(self):
        def run():
            cells = self.cells
            for _ in range(self.generations):
                cells = rolled_life(cells)
            return cells

        return Turn(run, self._reading)


@dataclass
class WriteAndRead(Job):
    soup: Soup
    format: str

    def ours(self):
        soup = self.soup.pattern(self.setting)

        def read(copy):
            assert copy.population == soup.population
            return Reading()

        return Turn(lambda: hashlife.loads(soup.dumps(self.format)), read)


@dataclass
class FirstPicture(Job):
    """Frames, draws and encodes a pattern that has just been loaded. The imports are done."""

    path: Path

    def ours(self):
        hashlife.draw(hashlife.load("glider")).png()
        pattern = hashlife.load(at_size(self.path, self.setting))

        def read(png):
            assert png.startswith(b"\x89PNG")
            return Reading()

        return Turn(lambda: hashlife.draw(pattern, size=SCREEN).png(), read)

    def loading(self):
        path = at_size(self.path, self.setting)
        return Turn(lambda: hashlife.load(path), lambda _: Reading())


@dataclass
class Zoom(Job):
    """Draws the middle of something, with 2^zoom cells across each pixel."""

    make: Callable
    """Makes the thing to draw, given the Setting."""
    zoom: int

    def prepare(self):
        self.thing = self.make(self.setting)

    def ours(self):
        size = SCREEN if self.setting.is_full else (192, 108)
        width, height = (pixels << self.zoom for pixels in size)
        box = getattr(self.thing, "pattern", self.thing).bounding_box
        x, y = box.x + box.width // 2, box.y + box.height // 2
        region = x - width // 2, y - height // 2, width, height

        def read(image):
            assert image.size == size
            return Reading()

        return Turn(lambda: hashlife.draw(self.thing, region=region, size=size).image(), read)


COUNT_FRAMES = """seconds => new Promise((resolve) => {
  const times = [];
  const end = performance.now() + 1000 * seconds;
  let last;
  requestAnimationFrame(function look(now) {
    const generation = document.querySelector("#time").textContent;
    if (generation !== last) times.push(now);
    last = generation;
    if (now < end || times.length < 2) requestAnimationFrame(look);
    else resolve(times);
  });
})"""


@dataclass
class Frames(Job):
    """Runs the GUI. A frame counts if it shows a new generation when the browser paints."""

    has_soup: bool = False
    is_by_age: bool = False
    least_in_any_second: int = 0

    def ours(self):
        for module in ("playwright", "starlette", "uvicorn"):
            pytest.importorskip(module)
        from tests.gui.serving import CHROMIUM, chromium, served

        if not CHROMIUM:
            pytest.skip("Chromium is not installed")
        enter = self.setting.after_turn.enter_context
        server = enter(served("gosper-glider-gun"))
        viewport = dict(zip(("width", "height"), SCREEN, strict=True))
        page = enter(enter(chromium()).new_page(viewport=viewport))
        page.goto(server.address)
        self._start(page)
        seconds = self.setting.size(4, 0)

        def read(times):
            whole_seconds = [int((time - times[0]) / 1000) for time in times]
            for second in range(seconds):
                assert whole_seconds.count(second) >= self.least_in_any_second
            return Reading(work=len(times))

        return Turn(lambda: page.evaluate(COUNT_FRAMES, seconds), read)

    def _start(self, page):
        page.get_by_text("Gosper glider gun").wait_for()
        if self.has_soup:
            page.keyboard.press("u")
            for label, value in {"Width": "512", "Height": "512", "Seed": "1"}.items():
                page.locator("#soup").get_by_label(label).fill(value)
            page.keyboard.press("Enter")
            page.get_by_text("Soup 1").wait_for()
        if self.is_by_age:
            page.keyboard.press("a")
        page.get_by_label("Steps a second").select_option("60")
        page.get_by_label("Run or pause").click()
