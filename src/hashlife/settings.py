"""What the engine may use. There is one engine in a process, so these hold for all patterns."""

import os
import re

from hashlife import _native, limits, machine
from hashlife.count import whole
from hashlife.errors import ArgumentError
from hashlife.text import quoted

KERNEL_VARIABLE = "HASHLIFE_KERNEL"

_memory: int
_threads: int


def configure(*, memory: int | str | None = None, threads: int | None = None) -> None:
    """Set the engine's memory limit and number of threads. One left out returns to its default.

    `memory` is a number of bytes or a size such as "500M" or "4G"; the default is half of what the
    machine or its control group allows. `threads` defaults to the usable cores.
    """
    global _memory, _threads
    limit = machine.memory() // 2 if memory is None else as_bytes(memory)
    count = (
        min(machine.cores(), limits.MOST_THREADS) if threads is None else whole(threads, "threads")
    )
    if not 1 <= count <= limits.MOST_THREADS:
        raise ArgumentError(f"the number of threads must be from 1 to {limits.MOST_THREADS}")
    _native.set_memory_limit(limit)
    _memory, _threads = limit, count


def as_bytes(size: int | str) -> int:
    """A memory size in bytes. K, M, G and T are powers of 1024."""
    if isinstance(size, str):
        match = re.fullmatch(r"([0-9]{1,20}(?:\.[0-9]+)?) *(?:([KMGT])I?)?B?", size.strip().upper())
        if not match:
            raise ArgumentError(f"{quoted(size)} is not a memory size. Write 500M or 4G")
        size = int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " "))
    if whole(size, "a memory size") < limits.LEAST_MEMORY:
        raise ArgumentError("the memory limit must be at least 1M; a number with no unit is bytes")
    return min(int(size), 2**62)


def memory() -> int:
    return _memory


def threads() -> int:
    return _threads


def kernel() -> int:
    """The index of the vector kernel to use: the fastest, unless the environment names another."""
    available = _native.kernels()
    name = os.environ.get(KERNEL_VARIABLE) or available[-1]
    if name not in available:
        raise ArgumentError(
            f"{KERNEL_VARIABLE} is {quoted(name)}, but this machine has only {', '.join(available)}"
        )
    return available.index(name)


configure()
