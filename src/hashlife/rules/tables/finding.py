"""Finds the rule files of a name: in a pattern file, beside it, and in the folders of rules.

No table is remembered by its name. The places to look are those of the call that is under way, and
a table that has been found goes with its rule from then on.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple

from hashlife.rules.names import known_as

if TYPE_CHECKING:
    from hashlife.rules.families.rule_table.source import Source

FOLDERS_VARIABLE = "HASHLIFE_RULES"
SUFFIXES = (".rule", ".table", ".tree")
"""Older files hold one section alone, and are named after it."""

GOLLY_USERS_FOLDERS = (
    "~/.golly/Rules",
    "~/Library/Application Support/Golly/Rules",
    "~/AppData/Roaming/Golly/Rules",
)
_INSTALLED_FOLDERS = (
    "/usr/local/share/golly/Rules",
    "/usr/share/golly/Rules",
    "/Applications/Golly/Rules",
)
# On Windows those are not whole names, and would lead somewhere on the current drive.
GOLLY_FOLDERS = [folder for folder in _INSTALLED_FOLDERS if os.path.abspath(folder) == folder]

Folder = str | os.PathLike[str]

Lookup = Callable[[str], "Source | None"]
"""Finds the rule file of a name in some place that is no folder, such as a zip."""

_WIREWORLD = """\
@RULE WireWorld

Brian Silverman's electronics. State 1 is an electron's head, 2 is its tail, and 3 is wire.

@TABLE
n_states:4
neighborhood:Moore
symmetries:permute

var any1={0,1,2,3}
var any2={any1}
var any3={any1}
var any4={any1}
var any5={any1}
var any6={any1}
var any7={any1}
var any8={any1}
var idle1={0,2,3}
var idle2={idle1}
var idle3={idle1}
var idle4={idle1}
var idle5={idle1}
var idle6={idle1}
var idle7={idle1}

# A head becomes a tail, and a tail becomes wire.
1, any1,any2,any3,any4,any5,any6,any7,any8, 2
2, any1,any2,any3,any4,any5,any6,any7,any8, 3

# Wire becomes a head if one or two of its neighbours are heads.
3, 1,idle1,idle2,idle3,idle4,idle5,idle6,idle7, 1
3, 1,1,idle1,idle2,idle3,idle4,idle5,idle6, 1

@COLORS
0   0   0   0
1  64 160 255
2 255  80  64
3 255 200  40
"""

BUILT_IN_TABLES = {"WireWorld": _WIREWORLD}
"""The text of each table that needs no file, by its name."""


class _PatternFile(NamedTuple):
    text: str | None
    folder: Folder | None
    name: str
    elsewhere: Lookup | None = None


_NO_FILE = _PatternFile(None, None, "")
_pattern_file: ContextVar[_PatternFile] = ContextVar("pattern_file", default=_NO_FILE)
_call_folders: ContextVar[tuple[Folder, ...]] = ContextVar("call_folders", default=())


@contextmanager
def near(
    text: str | None,
    folder: Folder | None,
    name: str = "the pattern",
    elsewhere: Lookup | None = None,
) -> Iterator[None]:
    """While a pattern file is read, look for tables in its text, `elsewhere` and in its folder."""
    token = _pattern_file.set(_PatternFile(text, folder, name, elsewhere))
    try:
        yield
    finally:
        _pattern_file.reset(token)


@contextmanager
def also_in(folders: Iterable[Folder]) -> Iterator[None]:
    """During one call, look in these folders before those that the environment lists."""
    token = _call_folders.set(tuple(folders))
    try:
        yield
    finally:
        _call_folders.reset(token)


def may_come_with_pattern(text: str) -> bool:
    """Whether a rule string could name a table that only a pattern file or its folder has."""
    name = text.partition(":")[0].strip()
    return re.fullmatch(r"[\w+-]+", name) is not None


def inside_pattern_file(name: str) -> list[Source]:
    """The rule file of that name in the pattern file that is being read, if it has one."""
    file = _pattern_file.get()
    source = None
    if file.text and "@RULE" in file.text:
        from hashlife.rules.tables import rule_files

        source = rule_files.source_inside(file.text, file.name, name)
    if source is None and file.elsewhere:
        source = file.elsewhere(name)
    return [source] if source else []


def users_folders() -> list[Folder]:
    """The pattern file's folder, those that the user has listed, and their own in Golly."""
    beside = _pattern_file.get().folder
    return [
        *([] if beside is None else [beside]),
        *_call_folders.get(),
        *filter(None, os.environ.get(FOLDERS_VARIABLE, "").split(os.pathsep)),
        *map(os.path.expanduser, GOLLY_USERS_FOLDERS),
    ]


def sources(folders: list[Folder], name: str) -> Iterator[Source]:
    """The rule files of that name, from the user's own to those that come with Golly."""
    yield from sources_in(folders, name)
    known = known_as(name)
    if known in BUILT_IN_TABLES:
        from hashlife.rules.families.rule_table.source import Source

        # The built-in table answers to many spellings, and so must one that takes its place.
        for folder in folders:
            for stem in _stems_known_as(known, folder):
                yield from sources_in([folder], stem)
        yield Source(BUILT_IN_TABLES[known], known)
    yield from sources_in(GOLLY_FOLDERS, name)


def _stems_known_as(known: str, folder: Folder) -> list[str]:
    with suppress(OSError):
        entries = [entry for entry in os.listdir(folder or ".") if entry.endswith(SUFFIXES)]
        stems = sorted(os.path.splitext(entry)[0] for entry in entries)
        return [stem for stem in stems if known_as(stem) == known]
    return []


def sources_in(folders: Iterable[Folder], name: str) -> Iterator[Source]:
    for folder in folders:
        for suffix in SUFFIXES:
            path = os.path.join(folder, name + suffix)
            if os.path.isfile(path):
                from hashlife.rules.tables import rule_files

                yield rule_files.source_at(path)
