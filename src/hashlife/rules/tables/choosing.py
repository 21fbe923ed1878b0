"""Decides whether a rule string means a rule table, and which of the files of that name.

A rule that is spelled out gives way only to a table inside the pattern file. A well-known name also
gives way to one in the user's folders. Nothing heavy is imported until there is a table.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from hashlife.rules.notation import is_notation, spelled_rule
from hashlife.rules.rule import Rule
from hashlife.rules.tables import finding
from hashlife.rules.tables.finding import BUILT_IN_TABLES
from hashlife.support.errors import HashlifeError, RuleError
from hashlife.support.text import quoted

if TYPE_CHECKING:
    from hashlife.rules.families.rule_table.rule import TableRule
    from hashlife.rules.families.rule_table.source import Source

_SAME_AS_A_KNOWN_RULE = {
    "Life": "ff01328002007361448e1e4e21ebbb4f4f5b91c0a355aaca633597e74955957e",
    "BriansBrain": "dc59c611e87bccbd059c2a60c9b232a63e257085fc70255e9c23026c19bda500",
    "StarWars": "6f296a584aefbe82b11d281ff63f76b33f1a0e2072d4ac22fd13ad88ab859678",
}
"""The digests of Golly's trees for the rules of these names, which run faster without them."""


def rule_or_table(text: str) -> Rule:
    """The table that a rule string names, or else the rule that it spells."""
    table = _table_named(text.partition(":")[0].strip())
    return _on_board(table, text) if table else spelled_rule(text)


def rule_in_file(text: str) -> Rule | None:
    """The table that a user has named by its file, as in "rules/Loops.rule:T90,90", if any."""
    path = text if text.lower().endswith(finding.SUFFIXES) else text.rpartition(":")[0]
    if not path.lower().endswith(finding.SUFFIXES):
        return None
    from hashlife.rules.tables import rule_files

    source = rule_files.source_at(path)
    name = rule_files.name_in(source)
    folders = [os.path.dirname(path), *finding.users_folders()]
    sources = (
        [source] if rule_files.defines_rule(source) else [source, *finding.sources(folders, name)]
    )
    table = _table_of(name, sources, folders) or rule_files.read(source)
    return _on_board(table, table.name + text[len(path) :])


def stored_rule(spelling: str, table_text: str | None) -> Rule:
    """The rule that has this spelling and this table. Only a missing table is looked for."""
    name = spelling.partition(":")[0].strip()
    if table_text is not None:
        from hashlife.rules.tables import rule_files

        source = rule_files.source_inside(table_text, "the pickle", name)
        if source is None:
            raise RuleError("the table is not that of the rule")
        return _on_board(rule_files.read(source, name), spelling)
    if name in BUILT_IN_TABLES:
        return _on_board(_built_in(name), spelling)
    return rule_or_table(spelling)


def with_text_if_hidden(rule: Rule, folder: finding.Folder) -> Rule:
    """A built-in table with its text, if in that folder a user's table has taken its name."""
    name = str(rule.on(None))
    if name not in BUILT_IN_TABLES:
        return rule
    with finding.near(None, folder), suppress(HashlifeError):
        if rule_or_table(str(rule)) == rule:
            return rule
    return stored_rule(str(rule), BUILT_IN_TABLES[name])


def _table_named(name: str) -> TableRule | None:
    """The table of that name in the first place that has one, unless the name means a rule."""
    has_meaning = _has_own_meaning(name)
    if has_meaning and "/" in name:
        return None
    # Golly has "_" for a slash in the name of a file. So no name can lead out of a folder.
    name = re.sub(r"[/\\]", "_", name)
    inside = finding.inside_pattern_file(name)
    if has_meaning and not inside and is_notation(name):
        return None
    folders = finding.users_folders()
    if not has_meaning:
        return _table_of(name, chain(inside, finding.sources(folders, name)), folders)
    in_folders = () if is_notation(name) else finding.sources_in(folders, name)
    table = _table_of(name, chain(inside, in_folders), folders)
    if table and not inside and table.definition.digest == _SAME_AS_A_KNOWN_RULE.get(name):
        return None
    return table


def _table_of(
    name: str, candidates: Iterable[Source], folders: list[finding.Folder]
) -> TableRule | None:
    """The table in the first source that has one, in the colours of the first that has those."""
    colouring = None
    for source in candidates:
        from hashlife.rules.tables import rule_files

        if not colouring and rule_files.has_colours(source):
            colouring = source
        if not rule_files.defines_rule(source):
            continue
        if source.text == BUILT_IN_TABLES.get(source.file):
            name = source.file
            if colouring is source:
                return _built_in(name)
        prefix, hyphen, _ = name.rpartition("-")
        if not colouring and hyphen:
            shared = finding.sources_in([*folders, *finding.GOLLY_FOLDERS], f"{prefix}-shared")
            colouring = next(filter(rule_files.has_colours, shared), None)
        return rule_files.read(source, name, colouring)
    return None


def _has_own_meaning(name: str) -> bool:
    """Whether the name spells a rule, as "B3S23" does, or is that of a well-known one."""
    try:
        rule = spelled_rule(name)
    except RuleError:
        return False
    return not rule.is_table and not rule.refusal


def _on_board(table: TableRule, text: str) -> Rule:
    """The table on the board that the text ends with. Any rule serves to have that parsed."""
    _, colon, board = text.partition(":")
    if not colon:
        return table
    stand_in = f"B/S:{board}"
    try:
        return table.on(spelled_rule(stand_in).board)
    except RuleError as error:
        raise RuleError(str(error).replace(quoted(stand_in), quoted(text))) from None


@lru_cache
def _built_in(name: str) -> TableRule:
    from dataclasses import replace

    from hashlife.rules.families.rule_table.rule import read_rule
    from hashlife.rules.families.rule_table.source import Source

    return replace(read_rule(Source(BUILT_IN_TABLES[name], name)), table_text=None)
