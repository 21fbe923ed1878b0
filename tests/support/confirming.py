"""Checks what `identify` says of a two-state pattern, on generations that bgolly works out."""

import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path

import hashlife
from hashlife.analysis.fate.patterns import PatternFateFinder
from hashlife.api.pattern import configuration_of
from tests.support.external import BGOLLY

LONGEST_RUN = 60  # seconds
LATE = 2**18
"""A source is looked at after about this many generations."""
MARGIN = 400
"""By then it may be this far from where it would be if it had been regular from the start."""


def simulated(pattern, count):
    """The pattern that many generations later, according to bgolly."""
    if count == 0:
        return pattern
    with tempfile.TemporaryDirectory() as folder:
        start, end = Path(folder, "start.rle"), Path(folder, "end.mc")
        # bgolly takes many short steps unless the pattern starts at generation 0.
        hashlife.Pattern.from_cells(pattern, pattern.rule).save(start)
        command = [BGOLLY, "-a", "HashLife", "-q", "-q", "-m", str(count), "-o", end, start]
        subprocess.run(command, check=True, capture_output=True, timeout=LONGEST_RUN)
        return hashlife.load(end)


def is_confirmed(pattern, found):
    """Whether simulation bears out an Identity, which is not "unknown"."""
    match found.kind:
        case "still life" | "oscillator" | "spaceship":
            return has_least_cycle(pattern, found.period, found.displacement)
        case "gun" | "puffer" | "rake":
            return is_source(pattern, found)
        case "methuselah":
            return settles(pattern, found)
        case "growing":
            return has_order(pattern, found.growth_order)
    return not pattern


def has_least_cycle(pattern, period, displacement):
    cells = set(pattern)
    if set(simulated(pattern, period)) != moved(cells, *displacement):
        return False
    sooner = (set(simulated(pattern, period // prime)) for prime in prime_divisors(period))
    if ":" in pattern.rule and displacement == (0, 0):
        return cells not in sooner
    return cornered(cells) not in map(cornered, sooner)


def is_source(pattern, found):
    """Whether a box that moves with the source has just that period, while the whole grows."""
    period = found.period
    dx, dy = found.displacement
    laps = 1 << max(LATE // period, 16).bit_length()
    x, y, width, height = pattern.bounding_box

    def near_source(time):
        left = x - MARGIN + dx * time // period
        top = y - MARGIN + dy * time // period
        whole = simulated(pattern, time)
        near = whole.crop(left, top, width + 2 * MARGIN, height + 2 * MARGIN)
        return moved(near, -left, -top), whole.population

    late = laps * period
    cells, population = near_source(late)
    much_later_cells, much_later_population = near_source(2 * late)
    if not cells or much_later_cells != cells or much_later_population <= population:
        return False
    if near_source(late + period)[0] != cells:
        return False
    primes = [prime for prime in prime_divisors(period) if dx % prime == dy % prime == 0]
    return all(near_source(late + period // prime)[0] != cells for prime in primes)


def settles(pattern, found):
    """Whether the pattern is parts that move by fixed steps from its lifespan on, and no sooner."""
    if found.final_population == 0:
        before = simulated(pattern, found.lifespan - 1)
        return bool(before) and not simulated(before, 1)
    if ":" in pattern.rule:
        period, steps = found.becomes.period, [(0, 0)]
    else:
        period, steps = claimed_steps(pattern[found.lifespan])
    before = simulated(pattern, found.lifespan - 1)
    settled = simulated(before, 1)
    if found.becomes and not has_least_cycle(settled, found.becomes.period, steps[0]):
        return False
    is_regular = cancels(settled, period, steps) and not cancels(before, period, steps)
    far = 1 if ":" in pattern.rule else 2**24
    populations = {settled.population, simulated(settled, far * period).population}
    return is_regular and populations == {found.final_population}


def claimed_steps(settled):
    """A period and the steps of the parts in that time. They are only a claim, to be checked."""
    fate = PatternFateFinder(configuration_of(settled), None).find()
    if fate.cycle:
        return fate.cycle.period, [(fate.cycle.dx, fate.cycle.dy)]
    cycles = (velocity.repeated(fate.period // velocity.period) for velocity in fate.by_velocity)
    return fate.period, [(dx, dy) for _, dx, dy in cycles]


def cancels(pattern, period, steps):
    """Whether the next few periods are made of parts that each move by one of the steps."""
    states = [set(simulated(pattern, lap * period)) for lap in range(len(steps) + 1)]
    for step in steps:
        states = [later ^ moved(earlier, *step) for earlier, later in pairwise(states)]
    return not states[0]


def has_order(pattern, order):
    """Whether the population rises at roughly that power of time, late in a run."""
    early, late = (simulated(pattern, time).population for time in (LATE, 8 * LATE))
    return 8 ** (order - 0.5) < late / early < 8 ** (order + 0.5) and late > early


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def cornered(cells):
    x, y = min(cells, default=(0, 0))
    return moved(cells, -x, -y)


def prime_divisors(number):
    primes = []
    for trial in range(2, number + 1):
        if number % trial == 0 and all(trial % prime for prime in primes):
            primes.append(trial)
    return primes
