"""The generations at which a run stops to report."""

from collections.abc import Iterator

from hashlife.support.errors import ArgumentError


class Stops:
    """Each multiple of `every`, or each power of two, counted from `origin`; and then `end`."""

    def __init__(self, origin: int, end: int, every: int | None, doubling: bool) -> None:
        if every is not None and doubling:
            raise ArgumentError("a run reports either at every step or at doublings, not at both")
        if every is not None and every < 1:
            raise ArgumentError("a step must be at least 1")
        self.origin = origin
        self.end = end
        self.every = every
        self.doubling = doubling

    @property
    def is_series(self) -> bool:
        """Whether stops before the end were asked for."""
        return self.doubling or self.every is not None

    def after(self, generation: int) -> Iterator[int]:
        """The stops that are later than that generation. The end is always among them."""
        while (generation := self._next(generation)) < self.end:
            yield generation
        yield self.end

    def keep_only_the_end(self) -> None:
        self.every = None
        self.doubling = False

    def _next(self, generation: int) -> int:
        done = generation - self.origin
        if self.doubling:
            return self.origin + (1 << done.bit_length())
        if self.every is not None:
            return generation + self.every - done % self.every
        return self.end
