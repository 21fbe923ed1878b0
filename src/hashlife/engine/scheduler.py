"""Decides which engine runs next, and for how long. It runs nothing and reads no clock.

On the plane, HashLife has the first try at all that is left, since only it can be faster than
linear. If it meets chaos it gives up early, and the tiles take over for a while. But anything looks
like chaos to an empty cache, so the longer the tiles would take, the larger the next try's budget.
That budget is counted in squares that the kernel works out.

HashLife also gives up if most of its work is on ships that pass each other. The streams engine then
runs until the end, unless it meets chaos or ships that seem to repeat. HashLife then tries again,
and the longer the streams engine would take, the more lookups it may make before it gives up.

A small job goes straight to the tiles. But they pay for every leaf at every call, and HashLife only
for the squares that are new. So in a series of small jobs the two race.
"""

from __future__ import annotations

import math
from typing import NamedTuple, Protocol

from hashlife.engine.protocol import UNLIMITED, Budget

# HashLife has nothing to gain in so few generations of so few cells.
_FEW_GENERATIONS = 1024
_FEW_CELLS = 20_000

_BITS_OF_TRUNK_STRIDE = 4
"""With this many, a branch is under an eighth of its stride. Fewer save hardly any lookups."""

_CHAOS = 0.4
"""Kernel squares for each lookup. A young soup has 0.5, and even the Caterpillar under 0.35."""
_LINGERING_CHAOS = 0.15
"""This much chaos is enough to go back to the tiles, once they have been used."""

_LEAST_SQUARES = 10_000
_SQUARES_TO_WARM_CACHE = 50_000
_SQUARES_PER_LEAF = 2
"""That costs about as much as making the tiles and then a tree again."""

_SHARE_FOR_TRIES = 0.06
"""A try of HashLife may cost this share of the time that the tiles would still need."""
_TILE_SECONDS_PER_TRY_SECOND = 8
"""The tiles run for this many times as long as a failed try took."""
_CLEAR_LEAD = 4
"""HashLife is well ahead of the tiles if it is this many times as fast."""

_FEWEST_GENERATIONS_FOR_STREAMS = 4096
"""In fewer, ships pass too few others to repay lifting them out."""
_LEAST_LOOKUPS = 500_000
_LOOKUPS_PER_LEAF = 2
_MOST_LEAVES_TO_LIFT = 2**22
_LOOKUPS_PER_SECOND = 2e7
"""A guess is enough, as it only sizes HashLife's tries."""
_TRY_SECONDS_PER_STREAMS_SECOND = 8
"""A try may take this many times as long as the streams engine has run, and no longer."""
_LEAST_STREAMS_SECONDS = 0.05
_FORCED_STREAMS_SECONDS = 1.0
"""If it is asked for, the streams engine runs this long before it may fall back on HashLife."""
_SECONDS_WORTH_KEEPING = 0.5
"""After a try that took so long, HashLife first finishes the generations that it has cached."""
_SHARE_TO_CATCH_UP = 0.25
"""The streams engine runs for at least this share of the time that the try took."""

_FIRST_PAUSE_SECONDS = 1.0
_SHARE_AT_RISK = 0.25
"""A run pauses, to make its cells known, each time that it has grown longer by this share."""

_SHARE_OF_LOSER = 0.05
"""In a series, the slower engine gets this share of the time. It also warms HashLife's cache."""
_HEAD_START = 0.001
"""The tiles run for this many seconds before HashLife has its first turn."""

_SECONDS_PER_LEAF = 5e-9
"""A guess at what one generation of one leaf costs the tiles, until they have been timed."""
VAST = 2**100
"""Larger numbers are cut down to this before they meet a float."""


class Job(Protocol):
    """Measurements of what is left to do. Some are dear, so they are read only when needed."""

    @property
    def generations(self) -> int: ...

    @property
    def population(self) -> int: ...

    @property
    def leaves(self) -> int:
        """How many squares of 32x32 have cells."""

    @property
    def is_in_flight(self) -> bool:
        """Whether the cells are those with which the streams engine has just ended a run."""

    def fits(self, engine: str) -> bool:
        """Whether that engine has room for the cells."""


class Decision(NamedTuple):
    engine: str
    generations: int
    budget: Budget = UNLIMITED


class Outcome(NamedTuple):
    """Measurements of how a decision turned out."""

    generations: int
    """How many were run. It is 0 if HashLife gave up, or if another engine ran out of memory."""
    furthest: int
    """If HashLife gave up, how many generations it had advanced some part of the cells."""
    seconds: float
    passing_ships: bool = False
    """Whether HashLife gave up because of passing ships, and not because of chaos."""


def _surely_cached(outcome: Outcome) -> int:
    """A number of generations that HashLife had all but finished when it gave up."""
    return 1 << (3 * outcome.furthest // 8).bit_length()


def starts_in_a_patch(setting: str, generations: int) -> bool:
    """Whether a run on the plane first tries the tiles' short way, before anything is measured."""
    return setting == "auto" and 0 < generations <= _FEW_GENERATIONS


def is_long(generations: int) -> bool:
    """Whether a stride is so long that the next one will want all of HashLife's cache."""
    return generations > _FEW_GENERATIONS


def branches_off(generations: int) -> bool:
    """Whether strides of this length, one after another, would spoil HashLife's cache."""
    return is_long(generations) and generations.bit_count() > 1


def rounded_for_trunk(generations: int, stride: int) -> int:
    """A count, rounded down to a multiple of a power of two that is a small part of a stride."""
    low_bits = stride.bit_length() - _BITS_OF_TRUNK_STRIDE
    return generations >> low_bits << low_bits


class Race:
    """Chooses between the tiles and HashLife for small jobs of about one length."""

    def __init__(self) -> None:
        self._latest_seconds = {"tiles": math.inf, "hashlife": math.inf}
        self._losers_credit = -_SHARE_OF_LOSER * _HEAD_START

    def choose(self) -> str:
        winner, loser = self._ranking()
        return loser if self._losers_credit > 0 else winner

    def record(self, engine: str, seconds: float) -> None:
        """Take note of what a whole job took, which began on that engine."""
        winner, _ = self._ranking()
        # A sudden rise is more likely due to the machine than to the cells.
        seconds = min(seconds, 2 * self._latest_seconds[engine])
        self._latest_seconds[engine] = seconds
        self._losers_credit += _SHARE_OF_LOSER * seconds if engine == winner else -seconds

    def _ranking(self) -> list[str]:
        return sorted(self._latest_seconds, key=self._latest_seconds.__getitem__)


class Experience:
    """What a series remembers from one run to the next."""

    def __init__(self) -> None:
        self.races: dict[int, Race] = {}
        """A race for each length of job, by its number of binary digits."""
        self.has_met_chaos = False
        """Whether HashLife has had to hand over to the tiles."""


class Scheduler:
    """Schedules one run on the plane. `setting` is "auto", or the name of an engine to force.

    The runs of one series share their `experience`. Forced tiles run in one go, unless the run
    `pauses`.
    """

    def __init__(
        self, setting: str, experience: Experience | None = None, *, pauses: bool = False
    ) -> None:
        self._setting = setting
        self._pauses = pauses
        self._experience = experience or Experience()
        self._entry: tuple[Race, str] | None = None
        """The race that this run is part of, and the engine that it was given to."""
        self._squares = _LEAST_SQUARES
        self._chaos = _LINGERING_CHAOS if self._experience.has_met_chaos else _CHAOS
        if setting != "auto":
            self._chaos = math.inf
        # These are known once a try has failed.
        self._leaves = 0
        self._try_seconds = 0.0
        self._squares_per_second = 0.0
        # These are known once the tiles have run.
        self._tile_seconds = 0.0
        self._tile_seconds_per_generation = 0.0
        # These concern the streams engine.
        self._lookups: float = _LEAST_LOOKUPS
        self._streams_seconds = 0.0
        self._least_streams_seconds = (
            _FORCED_STREAMS_SECONDS if setting == "streams" else _LEAST_STREAMS_SECONDS
        )
        self._streams_are_next = False

    def first(self, job: Job) -> Decision:
        if self._setting == "streams":
            return self._run_streams(job)
        if self._setting != "auto":
            return self._forced(job)
        if job.generations >= _FEWEST_GENERATIONS_FOR_STREAMS and job.is_in_flight:
            return self._run_streams(job)
        is_small = job.generations <= _FEW_GENERATIONS and job.population <= _FEW_CELLS
        if is_small and self._enter_race(job) == "tiles" and job.fits("tiles"):
            return Decision("tiles", job.generations)
        return self._try_hashlife(job.generations)

    def finish(self, seconds: float) -> None:
        """Take note of what the whole run took."""
        if self._entry:
            race, engine = self._entry
            race.record(engine, seconds)

    def _enter_race(self, job: Job) -> str:
        """The engine for a small job."""
        race = self._experience.races.setdefault(job.generations.bit_length(), Race())
        self._entry = race, race.choose()
        return race.choose()

    def next(self, job: Job, last: Decision, outcome: Outcome) -> Decision:
        """What to do about the job that is left after the last decision had that outcome."""
        if self._setting not in ("auto", "streams"):
            self._tile_seconds += outcome.seconds
            return self._forced(job)
        if last.engine == "tiles":
            return self._after_tiles(job, outcome)
        if last.engine == "streams":
            return self._after_streams(job, outcome)
        if self._streams_are_next:
            self._streams_are_next = False
            return self._run_streams(job)
        if outcome.passing_ships:
            return self._after_passing_ships(job, outcome)
        if outcome.generations:
            self._squares += self._squares // 8
            return self._try_hashlife(job.generations)
        if last.generations == job.generations:
            self._leaves = min(job.leaves, VAST)
            self._try_seconds = outcome.seconds
            self._squares_per_second = self._squares / outcome.seconds
            # If HashLife was well ahead of the tiles even so, keep what is surely in its cache.
            stride = _surely_cached(outcome)
            if stride < job.generations and self._was_well_ahead(outcome):
                return self._try_hashlife(stride)
        return self._after_giving_up(job)

    def _forced(self, job: Job) -> Decision:
        if not self._pauses:
            return Decision(self._setting, job.generations)
        seconds = max(_FIRST_PAUSE_SECONDS, _SHARE_AT_RISK * self._tile_seconds)
        return Decision(self._setting, job.generations, Budget(seconds=seconds))

    def _try_hashlife(self, generations: int) -> Decision:
        lookups = self._lookups if generations >= _FEWEST_GENERATIONS_FOR_STREAMS else math.inf
        budget = Budget(squares=self._squares, chaos=self._chaos, lookups=lookups)
        return Decision("hashlife", generations, budget)

    def _tile_pace(self) -> float:
        """The seconds that a generation takes on the tiles, as measured or else as guessed."""
        return self._tile_seconds_per_generation or _SECONDS_PER_LEAF * self._leaves

    def _was_well_ahead(self, outcome: Outcome) -> bool:
        return outcome.furthest > _CLEAR_LEAD * outcome.seconds / self._tile_pace()

    def _seconds_for_a_try(self, job: Job) -> float:
        return _SHARE_FOR_TRIES * min(job.generations, VAST) * self._tile_pace()

    def _after_giving_up(self, job: Job) -> Decision:
        """Hand over to the tiles, unless HashLife has not had a fair try."""
        fair = _SQUARES_PER_LEAF * self._leaves
        cache_is_cold = self._squares == _LEAST_SQUARES and not self._tile_seconds
        if cache_is_cold:
            affordable = self._seconds_for_a_try(job) * self._squares_per_second
            fair = max(fair, int(min(affordable, _SQUARES_TO_WARM_CACHE)))
        if fair <= 1.5 * self._squares and job.fits("tiles"):
            self._experience.has_met_chaos = True
            seconds = max(_TILE_SECONDS_PER_TRY_SECOND * self._try_seconds, self._tile_seconds)
            return Decision("tiles", job.generations, Budget(seconds=seconds))
        self._squares = max(2 * self._squares, fair)
        return self._try_hashlife(job.generations)

    def _after_tiles(self, job: Job, outcome: Outcome) -> Decision:
        if not outcome.generations:
            self._squares *= 2
            return self._try_hashlife(job.generations)
        self._tile_seconds += outcome.seconds
        self._tile_seconds_per_generation = outcome.seconds / outcome.generations
        self._chaos = _LINGERING_CHAOS
        seconds = min(self._seconds_for_a_try(job), self._tile_seconds)
        affordable = int(seconds * self._squares_per_second)
        self._squares = max(_LEAST_SQUARES, _SQUARES_PER_LEAF * self._leaves, affordable)
        return self._try_hashlife(job.generations)

    def _after_passing_ships(self, job: Job, outcome: Outcome) -> Decision:
        """Hand over to the streams engine, unless HashLife has not had a fair try."""
        fair = _LOOKUPS_PER_LEAF * min(job.leaves, _MOST_LEAVES_TO_LIFT)
        if fair > 2 * self._lookups:
            self._lookups = fair
            return self._try_hashlife(job.generations)
        # What HashLife has left in the cache looks regular, so it takes time to get past that.
        catching_up = _SHARE_TO_CATCH_UP * outcome.seconds
        self._least_streams_seconds = max(self._least_streams_seconds, catching_up)
        stride = _surely_cached(outcome)
        if outcome.seconds > _SECONDS_WORTH_KEEPING and stride < job.generations:
            self._streams_are_next = True
            return Decision("hashlife", stride, Budget(lookups=_LEAST_LOOKUPS))
        return self._run_streams(job)

    def _run_streams(self, job: Job) -> Decision:
        if not job.fits("streams"):
            self._lookups = math.inf
            return self._try_hashlife(job.generations)
        seconds = max(self._least_streams_seconds, self._streams_seconds)
        return Decision("streams", job.generations, Budget(seconds=seconds, chaos=self._chaos))

    def _after_streams(self, job: Job, outcome: Outcome) -> Decision:
        self._streams_seconds += outcome.seconds
        seconds = _TRY_SECONDS_PER_STREAMS_SECOND * self._streams_seconds
        if outcome.generations:
            still_needed = outcome.seconds * min(job.generations, VAST) / outcome.generations
            seconds = min(seconds, _SHARE_FOR_TRIES * still_needed)
        self._lookups = max(_LEAST_LOOKUPS, seconds * _LOOKUPS_PER_SECOND)
        return self._try_hashlife(job.generations)
