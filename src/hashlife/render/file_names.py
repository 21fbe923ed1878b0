"""Which format a file's name asks for."""

import os
from collections.abc import Sequence

from hashlife.support.errors import ArgumentError
from hashlife.support.files import as_path

FileName = str | os.PathLike[str]


def format_of(path: FileName, formats: Sequence[str]) -> str:
    format = as_path(path).suffix.lower().removeprefix(".")
    if format not in formats:
        choices = " or ".join(f".{each}" for each in formats)
        raise ArgumentError(f"{os.fspath(path)}: the name must end in {choices}")
    return format
