"""Finds the rule table that a name stands for. Nothing heavy is imported until there is one."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from hashlife.rules.tables.built_in import TABLES
from hashlife.support import grammars
from hashlife.support.errors import RuleError
from hashlife.support.text import quoted, slug

if TYPE_CHECKING:
    from hashlife.rules.protocol import Rule
    from hashlife.rules.tables.rule import TableRule

FOLDERS_VARIABLE = "HASHLIFE_RULES"
SUFFIX = ".rule"

GOLLY_FOLDERS = (
    "~/.golly/Rules",
    "~/Library/Application Support/Golly/Rules",
    "/usr/local/share/golly/Rules",
    "/usr/share/golly/Rules",
    "/Applications/Golly/Rules",
)
"""Where Golly keeps its user's rules, and then its own."""

BUILT_INTO_GOLLY = ("jvn29", "nobili32", "hutton32")

_SAME_AS_GOLLYS_TABLES = ("life", "briansbrain", "starwars")
"""Golly's files of these names define the rules that hashlife has faster engines for."""

_Folder = str | os.PathLike[str]
_Parser = Callable[[str], "Rule"]
"""Gives the meaning of a rule string that needs no table."""


class _PatternFile(NamedTuple):
    text: str | None
    folder: _Folder | None
    name: str


_pattern_file: ContextVar[_PatternFile | None] = ContextVar("pattern_file", default=None)
_call_folders: ContextVar[tuple[_Folder, ...]] = ContextVar("call_folders", default=())
_chosen_folders: list[_Folder] = []
_brought: dict[str, TableRule] = {}
"""The latest table of each name that came with a pattern, or from a file that the user named.

No folder may have it, and yet the name must go on working: `Pattern(cells, rule=other.rule)`.
"""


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


def choose_folders(folders: Iterable[_Folder]) -> None:
    """Look in these folders before those that the environment lists."""
    _chosen_folders[:] = folders


def rule_or_table(text: str, spelled_rule: _Parser) -> Rule:
    """What a rule string means, given the parser for those that need no table."""
    if "/" in text:
        return spelled_rule(text)  # No name has a slash, so none can lead out of a folder.
    name = text.partition(":")[0].strip()
    if table := _embedded(name):
        return _on_board(table, text, spelled_rule)
    if not _has_own_meaning(name, spelled_rule):
        table = _named(name)
    elif _gives_way_to_a_table(name):
        table = _users_own(name)
        table = table and table.to_be_embedded()
    return _on_board(table, text, spelled_rule) if table else spelled_rule(text)


def rule_in_file(text: str, spelled_rule: _Parser) -> Rule | None:
    """The table that a user has named by its file, as in "rules/Loops.rule:T90,90", if any."""
    path = text if text.lower().endswith(SUFFIX) else text.rpartition(":")[0]
    if not path.lower().endswith(SUFFIX):
        return None
    table = _remember(_read(path, None))
    if _has_own_meaning(table.name, spelled_rule):
        table = table.to_be_embedded()  # In a written file, the name alone would mean that rule.
    return _on_board(table, table.name + text[len(path) :], spelled_rule)


def stored_rule(spelling: str, table_text: str | None, spelled_rule: _Parser) -> Rule:
    """The rule that has this spelling and this table. Only a missing table is looked for."""
    name = spelling.partition(":")[0]
    if table_text is not None:
        with near(table_text, None, "the pickle"):
            table = _embedded(name)
        if table is None:
            raise RuleError("the table is not that of the rule")
        return _on_board(table, spelling, spelled_rule)
    if table := _built_in(name):
        return _on_board(table, spelling, spelled_rule)
    return rule_or_table(spelling, spelled_rule)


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


def _has_own_meaning(name: str, spelled_rule: _Parser) -> bool:
    """Whether the name spells a rule, as "B3S23" does, or is that of a well-known one."""
    try:
        rule = spelled_rule(name)
    except RuleError:
        return False
    return rule.family != "rule table" and not rule.refusal


@lru_cache(maxsize=256)
def _gives_way_to_a_table(name: str) -> bool:
    """Golly knows no "Majority" or "Maze", so to it such a name means the user's table."""
    body, _ = grammars.parse("rule", name).children
    return grammars.kind(body) == "NAME" and slug(name) not in _SAME_AS_GOLLYS_TABLES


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


def _embedded(name: str) -> TableRule | None:
    """The table of that name inside the pattern file that is being read, if there is one."""
    file = _pattern_file.get()
    if file is None or not file.text or "@RULE" not in file.text:
        return None
    from hashlife.rules.tables.rule import read_rule
    from hashlife.rules.tables.source import Source, with_line_feeds

    text = with_line_feeds(file.text)
    if "\n#T @RULE" in text:
        text = re.sub(r"(?m)^#T ?", "", text)  # A macrocell has its table in comments.
    headings = list(re.finditer(r"^[^\S\n]*@RULE[^\S\n]+([^\s#:]+)", text, re.MULTILINE))
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        if heading[1] == name:
            own_text = text[heading.start() : following.start() if following else None]
            source = Source.of(own_text, file.name, text.count("\n", 0, heading.start()))
            return _remember(read_rule(source).to_be_embedded())
    return None


def _named(name: str) -> TableRule | None:
    """The table of that name in the first place that has one, if any does."""
    if _pattern_file.get() is None and name in _brought:
        return _brought[name]
    return (
        _users_own(name)
        or _built_in(name)
        or _first_in(map(os.path.expanduser, GOLLY_FOLDERS), name)
        or _brought.get(name)
    )


def _users_own(name: str) -> TableRule | None:
    """The table of that name beside the pattern file, or else in a folder that the user listed."""
    file = _pattern_file.get()
    if file and file.folder is not None and (beside := _first_in([file.folder], name)):
        return _remember(beside)
    listed = filter(None, os.environ.get(FOLDERS_VARIABLE, "").split(os.pathsep))
    return _first_in([*_call_folders.get(), *_chosen_folders, *listed], name)


def _remember(rule: TableRule) -> TableRule:
    _brought[rule.name] = rule
    return rule


def _first_in(folders: Iterable[_Folder], name: str) -> TableRule | None:
    for folder in folders:
        path = os.path.join(folder, name + SUFFIX)
        if os.path.isfile(path):
            return _read(path, name)
    return None


def _read(path: str, expected_name: str | None) -> TableRule:
    from hashlife.rules.tables.rule import read_rule
    from hashlife.rules.tables.source import Source
    from hashlife.support import files

    return read_rule(Source.of(files.read_file(files.as_path(path)), path), expected_name)


def _built_in(name: str) -> TableRule | None:
    for known, text in TABLES.items():
        if slug(known) == slug(name):
            from dataclasses import replace

            from hashlife.rules.tables.rule import read_rule
            from hashlife.rules.tables.source import Source

            return replace(read_rule(Source(text, known)), source=None)
    return None
