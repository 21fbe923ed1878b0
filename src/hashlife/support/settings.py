"""What the engine may use. There is one engine in a process, so these hold for all patterns."""

import os
import re

from hashlife import _native
from hashlife.support import limits, platform
from hashlife.support.counts import whole
from hashlife.support.errors import ArgumentError
from hashlife.support.text import quoted

KERNEL_VARIABLE = "HASHLIFE_KERNEL"
ENGINES = ("auto", "hashlife", "tiles", "streams")
_KERNELS = _native.kernels()

_engine: str
_memory: int
_threads: int


def configure(
    *, memory: int | str | None = None, threads: int | None = None, engine: str = "auto"
) -> None:
    """Set the memory limit, the number of threads and the engine. One left out is reset.

    `memory` is a number of bytes or a size such as "500M" or "4G"; the default is half of what the
    machine or its control group allows. `threads` defaults to the usable cores. `engine` forces
    "hashlife", "tiles" or "streams" on the unbounded plane, which changes only the speed.

    The settings hold for the whole process. In either version of control groups, the defaults heed
    `memory.max`, `memory.high`, `memory.limit_in_bytes` and the CPU quota. They also heed the
    processor affinity.
    """
    global _engine, _memory, _threads
    if not isinstance(engine, str) or engine not in ENGINES:
        raise ArgumentError(f"the engine must be one of {', '.join(ENGINES)}")
    limit = platform.memory() // 2 if memory is None else as_bytes(memory)
    if threads is None:
        count = min(platform.cores(), limits.MOST_THREADS)
    else:
        count = whole(threads, "threads")
    if not 1 <= count <= limits.MOST_THREADS:
        raise ArgumentError(f"the number of threads must be from 1 to {limits.MOST_THREADS}")
    _native.set_memory_limit(limit)
    _engine = engine
    _memory = limit
    _threads = count


def as_bytes(size: int | str) -> int:
    """A memory size in bytes. K, M, G and T are powers of 1024."""
    if isinstance(size, str):
        match = re.fullmatch(r"([0-9]{1,20}(?:\.[0-9]+)?) *(?:([KMGT])I?)?B?", size.strip().upper())
        if not match:
            raise ArgumentError(f"{quoted(size)} is not a memory size. Write 500M or 4G")
        number, prefix = match.groups(default=" ")
        unit = 1024 ** " KMGT".index(prefix)
        size = int(float(number) * unit)
    if whole(size, "a memory size") < limits.LEAST_MEMORY:
        raise ArgumentError("the memory limit must be at least 1M; a number with no unit is bytes")
    return min(int(size), 2**62)


def engine() -> str:
    return _engine


def memory() -> int:
    return _memory


def threads() -> int:
    return _threads


def kernel() -> int:
    """The index of the vector kernel to use: the fastest, unless the environment names another."""
    name = os.environ.get(KERNEL_VARIABLE) or _KERNELS[-1]
    if name not in _KERNELS:
        raise ArgumentError(
            f"{KERNEL_VARIABLE} is {quoted(name)}, but this machine has only {', '.join(_KERNELS)}"
        )
    return _KERNELS.index(name)


configure()
