"""Finds the rule table that a name stands for. Nothing heavy is imported until there is one.

No table is remembered by its name. The places to look are those of the call that is under way, and
a table that has been found goes with its rule from then on.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from hashlife.rules.names import known_as
from hashlife.rules.tables.built_in import TABLES
from hashlife.support import grammars
from hashlife.support.errors import DecodeError, HashlifeError, RuleError
from hashlife.support.text import quoted

if TYPE_CHECKING:
    from hashlife.rules.protocol import Rule
    from hashlife.rules.tables.rule import TableRule
    from hashlife.rules.tables.source import Source

FOLDERS_VARIABLE = "HASHLIFE_RULES"
SUFFIX = ".rule"
_SUFFIXES = (SUFFIX, ".table", ".tree")
"""Older files hold one section alone, and are named after it."""

GOLLY_USERS_FOLDERS = ("~/.golly/Rules", "~/Library/Application Support/Golly/Rules")
GOLLY_FOLDERS = (
    "/usr/local/share/golly/Rules",
    "/usr/share/golly/Rules",
    "/Applications/Golly/Rules",
)

BUILT_INTO_GOLLY = ("jvn29", "nobili32", "hutton32")

_SAME_AS_A_KNOWN_RULE = {
    "Life": "ff01328002007361448e1e4e21ebbb4f4f5b91c0a355aaca633597e74955957e",
    "BriansBrain": "dc59c611e87bccbd059c2a60c9b232a63e257085fc70255e9c23026c19bda500",
    "StarWars": "6f296a584aefbe82b11d281ff63f76b33f1a0e2072d4ac22fd13ad88ab859678",
}
"""The digests of Golly's trees for the rules of these names, which run faster without them."""

_Folder = str | os.PathLike[str]
_Parser = Callable[[str], "Rule"]
"""Gives the meaning of a rule string that needs no table."""


class _PatternFile(NamedTuple):
    text: str | None
    folder: _Folder | None
    name: str


_NO_FILE = _PatternFile(None, None, "")
_pattern_file: ContextVar[_PatternFile] = ContextVar("pattern_file", default=_NO_FILE)
_call_folders: ContextVar[tuple[_Folder, ...]] = ContextVar("call_folders", default=())


@contextmanager
def near(text: str | None, folder: _Folder | None, name: str = "the pattern") -> Iterator[None]:
    """While a pattern file is read, look for tables in its text and in its folder too."""
    token = _pattern_file.set(_PatternFile(text, folder, name))
    try:
        yield
    finally:
        _pattern_file.reset(token)


@contextmanager
def also_in(folders: Iterable[_Folder]) -> Iterator[None]:
    """During one call, look in these folders before those that the environment lists."""
    token = _call_folders.set(tuple(folders))
    try:
        yield
    finally:
        _call_folders.reset(token)


def rule_or_table(text: str, spelled_rule: _Parser) -> Rule:
    """What a rule string means, given the parser for those that need no table."""
    table = _table_named(text.partition(":")[0].strip(), spelled_rule)
    return _on_board(table, text, spelled_rule) if table else spelled_rule(text)


def rule_in_file(text: str, spelled_rule: _Parser) -> Rule | None:
    """The table that a user has named by its file, as in "rules/Loops.rule:T90,90", if any."""
    path = text if text.lower().endswith(_SUFFIXES) else text.rpartition(":")[0]
    if not path.lower().endswith(_SUFFIXES):
        return None
    from hashlife.rules.tables import rule_files

    source = rule_files.source_at(path)
    name = rule_files.name_in(source)
    folders = [os.path.dirname(path), *_users_folders()]
    sources = [source] if rule_files.defines_rule(source) else [source, *_sources(folders, name)]
    table = _table_of(name, sources, folders) or rule_files.read(source)
    return _on_board(table, table.name + text[len(path) :], spelled_rule)


def stored_rule(spelling: str, table_text: str | None, spelled_rule: _Parser) -> Rule:
    """The rule that has this spelling and this table. Only a missing table is looked for."""
    name = spelling.partition(":")[0].strip()
    if table_text is not None:
        from hashlife.rules.tables import rule_files

        source = rule_files.source_inside(table_text, "the pickle", name)
        if source is None:
            raise RuleError("the table is not that of the rule")
        return _on_board(rule_files.read(source, name), spelling, spelled_rule)
    if name in TABLES:
        return _on_board(_built_in(name), spelling, spelled_rule)
    return rule_or_table(spelling, spelled_rule)


def with_text_if_hidden(rule: Rule, folder: _Folder, spelled_rule: _Parser) -> Rule:
    """A built-in table with its text, if in that folder a user's table has taken its name."""
    name = str(rule.on(None))
    if name not in TABLES:
        return rule
    with near(None, folder), suppress(HashlifeError):
        if rule_or_table(str(rule), spelled_rule) == rule:
            return rule
    return stored_rule(str(rule), TABLES[name], spelled_rule)


def may_come_with_pattern(text: str) -> bool:
    """Whether a rule string could name a table that only a pattern file or its folder has."""
    name = text.partition(":")[0].strip()
    return re.fullmatch(r"[\w+-]+", name) is not None


def why_missing(name: str) -> str:
    """The refusal of a name for which no table was found."""
    if name.lower() in BUILT_INTO_GOLLY:
        return f"{quoted(name)} is one of Golly's von Neumann rules, which hashlife does not run"
    return (
        f"{quoted(name)} is no rule that hashlife knows, and it found no rule table "
        f"{quoted(name + SUFFIX)}. If you have one, name its folder with --rules or "
        f"{FOLDERS_VARIABLE}"
    )


def _table_named(name: str, spelled_rule: _Parser) -> TableRule | None:
    """The table of that name in the first place that has one, unless the name means a rule."""
    has_meaning = _has_own_meaning(name, spelled_rule)
    if has_meaning and "/" in name:
        return None
    # Golly has "_" for a slash in the name of a file. So no name can lead out of a folder.
    name = re.sub(r"[/\\]", "_", name)
    inside = _inside_pattern_file(name)
    if has_meaning and not inside and _is_notation(name):
        return None
    folders = _users_folders()
    if not has_meaning:
        return _table_of(name, _chained(inside, _sources(folders, name)), folders)
    in_folders = () if _is_notation(name) else _sources_in(folders, name)
    table = _table_of(name, _chained(inside, in_folders), folders)
    if table and not inside and table.definition.digest == _SAME_AS_A_KNOWN_RULE.get(name):
        return None
    return table


def _chained(first: Source | None, others: Iterable[Source]) -> Iterator[Source]:
    if first:
        yield first
    yield from others


def _table_of(name: str, sources: Iterable[Source], folders: list[_Folder]) -> TableRule | None:
    """The table in the first source that has one, in the colours of the first that has those."""
    colouring = None
    for source in sources:
        from hashlife.rules.tables import rule_files

        if not colouring and rule_files.has_colours(source):
            colouring = source
        if not rule_files.defines_rule(source):
            continue
        if source.text == TABLES.get(source.file):
            name = source.file
            if colouring is source:
                return _built_in(name)
        prefix, hyphen, _ = name.rpartition("-")
        if not colouring and hyphen:
            shared = _sources_in([*folders, *GOLLY_FOLDERS], f"{prefix}-shared")
            colouring = next(filter(rule_files.has_colours, shared), None)
        return rule_files.read(source, name, colouring)
    return None


def _has_own_meaning(name: str, spelled_rule: _Parser) -> bool:
    """Whether the name spells a rule, as "B3S23" does, or is that of a well-known one."""
    try:
        rule = spelled_rule(name)
    except RuleError:
        return False
    return rule.family != "rule table" and not rule.refusal


@lru_cache(maxsize=256)
def _is_notation(name: str) -> bool:
    """Whether a rule is spelled out. Golly knows no "Maze", so to it that means a user's table."""
    try:
        body, _ = grammars.parse("rule", name).children
    except DecodeError:
        return False
    if grammars.kind(body) == "marked":
        base = str(body.children[0])
        return base.lower() == "life" or _is_notation(base)
    return grammars.kind(body) not in ("NAME", "CATAGOLUE")


def _on_board(table: TableRule, text: str, spelled_rule: _Parser) -> Rule:
    """The table on the board that the text ends with. Any rule serves to have that parsed."""
    _, colon, board = text.partition(":")
    if not colon:
        return table
    stand_in = f"B/S:{board}"
    try:
        return table.on(spelled_rule(stand_in).board)
    except RuleError as error:
        raise RuleError(str(error).replace(quoted(stand_in), quoted(text))) from None


def _inside_pattern_file(name: str) -> Source | None:
    file = _pattern_file.get()
    if not file.text or "@RULE" not in file.text:
        return None
    from hashlife.rules.tables import rule_files

    return rule_files.source_inside(file.text, file.name, name)


def _users_folders() -> list[_Folder]:
    """The pattern file's folder, those that the user has listed, and their own in Golly."""
    beside = _pattern_file.get().folder
    return [
        *([] if beside is None else [beside]),
        *_call_folders.get(),
        *filter(None, os.environ.get(FOLDERS_VARIABLE, "").split(os.pathsep)),
        *map(os.path.expanduser, GOLLY_USERS_FOLDERS),
    ]


def _sources(users_folders: list[_Folder], name: str) -> Iterator[Source]:
    """The rule files of that name, from the user's own to those that come with Golly."""
    yield from _sources_in(users_folders, name)
    known = known_as(name)
    if known in TABLES:
        from hashlife.rules.tables.source import Source

        # The built-in table answers to many spellings, and so must one that takes its place.
        for folder in users_folders:
            for stem in _stems_known_as(known, folder):
                yield from _sources_in([folder], stem)
        yield Source(TABLES[known], known)
    yield from _sources_in(GOLLY_FOLDERS, name)


def _stems_known_as(known: str, folder: _Folder) -> list[str]:
    with suppress(OSError):
        entries = [entry for entry in os.listdir(folder or ".") if entry.endswith(_SUFFIXES)]
        stems = sorted(os.path.splitext(entry)[0] for entry in entries)
        return [stem for stem in stems if known_as(stem) == known]
    return []


def _sources_in(folders: Iterable[_Folder], name: str) -> Iterator[Source]:
    for folder in folders:
        for suffix in _SUFFIXES:
            path = os.path.join(folder, name + suffix)
            if os.path.isfile(path):
                from hashlife.rules.tables import rule_files

                yield rule_files.source_at(path)


@lru_cache
def _built_in(name: str) -> TableRule:
    from dataclasses import replace

    from hashlife.rules.tables.rule import read_rule
    from hashlife.rules.tables.source import Source

    return replace(read_rule(Source(TABLES[name], name)), table_text=None)
