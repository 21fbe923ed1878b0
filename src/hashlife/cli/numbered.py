"""File names in which `{generation}`, or `{generation:06}` with zeros, stands for a number."""

import os
import re
from collections.abc import Iterator

from hashlife.support.text import digits

_FIELD = re.compile(r"\{generation(?::0([0-9]{1,2})d?)?\}")


def is_numbered(name: str) -> bool:
    return _FIELD.search(name) is not None


def name_at(name: str, generation: int) -> str:
    return _FIELD.sub(lambda field: digits(generation).zfill(int(field[1] or 0)), name)


def existing(name: str) -> Iterator[int]:
    """The generations at which the name is already that of a file."""
    import glob

    fixed_parts = _FIELD.split(name)[::2]
    numbers = re.compile(re.sub("/+", "/+", "([0-9]+)".join(map(re.escape, fixed_parts))))
    for found in glob.iglob("[0-9]*".join(map(glob.escape, fixed_parts))):
        if match := numbers.fullmatch(found):
            generation = int(match[1])
            if os.path.exists(name_at(name, generation)):
                yield generation


def may_name(name: str, path: str) -> bool:
    """Whether the name leads to the same file as `path`, at any generation."""
    real_path = os.path.realpath(path)
    fixed_parts = _FIELD.split(os.path.realpath(name))[::2]
    return re.fullmatch("[0-9]+".join(map(re.escape, fixed_parts)), real_path) is not None
