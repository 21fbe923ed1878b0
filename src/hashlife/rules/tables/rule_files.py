"""Makes one whole rule file of the forms in which a table is kept, and of its colours.

A rule's `table_text` is that whole file, so it gives the same name, table and colours anywhere.
"""

from __future__ import annotations

import re
from pathlib import PurePath

from hashlife.rules.families.rule_table.rule import TableRule, read_rule
from hashlife.rules.families.rule_table.source import Source, with_line_feeds
from hashlife.support import files

_HEADING = re.compile(r"(?im)^([^\S\n]*@RULE[^\S\n]+)([^\s#:]+)")
_DEFINITION = re.compile(r"(?im)^[^\S\n]*@(TABLE|TREE)\b")
_COLOURS = re.compile(r"(?im)^[^\S\n]*@COLOU?RS\b.*\n(?:(?![^\S\n]*@).*\n)*+")


def source_at(path: str) -> Source:
    return source_of(files.read_file(files.as_path(path)), path)


def source_of(text: str, path: str) -> Source:
    """The text of a file. An old .table or .tree file gets the headings that it lacks."""
    file = PurePath(path)
    section = file.suffix[1:].upper()
    if section == "RULE" or _DEFINITION.search(with_line_feeds(text)):
        return Source.of(text, path)
    return Source.of(f"@RULE {_one_word(file.stem)}\n@{section}\n{text}", path, lines_before=-2)


def source_inside(text: str, file: str, name: str) -> Source | None:
    """The rule file of that name inside a pattern file, or else of that name in another case."""
    text = with_line_feeds(text)
    if "\n#T @RULE" in text:
        text = re.sub(r"(?m)^#T ?", "", text)  # A macrocell has its table in comments.
    headings = list(_HEADING.finditer(text))
    exact = [heading for heading in headings if _one_word(heading[2]) == _one_word(name)]
    similar = [heading for heading in headings if heading[2].casefold() == name.casefold()]
    if not (exact or similar):
        return None
    start = (exact or similar)[0].start()
    end = next((heading.start() for heading in headings if heading.start() > start), None)
    return Source.of(text[start:end], file, text.count("\n", 0, start))


def name_in(source: Source) -> str:
    """The name that a rule file gives itself."""
    heading = _HEADING.search(source.text)
    return _one_word(heading[2]) if heading else ""


def defines_rule(source: Source) -> bool:
    """Whether the file is meant for more than the colours, icons or names of a rule's states."""
    decorates = re.search(r"(?im)^[^\S\n]*@(COLOU?RS|ICONS|NAMES)\b", source.text)
    return not decorates or _DEFINITION.search(source.text) is not None


def has_colours(source: Source) -> bool:
    return _COLOURS.search(source.text) is not None


def read(source: Source, name: str | None = None, colouring: Source | None = None) -> TableRule:
    """The rule in a file, under the name by which it was found and in another file's colours."""
    word = _one_word(name or name_in(source))
    text = _HEADING.sub(lambda heading: heading[1] + word, source.text, count=1)
    colours = colouring and colouring is not source and _COLOURS.search(colouring.text)
    if colours:
        # Blank lines take the place of its own colours, so that a mistake keeps its line.
        text = _COLOURS.sub(lambda own: "\n" * own[0].count("\n"), text) + colours[0]
    return read_rule(Source.of(text, source.file, source.lines_before))


def _one_word(name: str) -> str:
    """A name as it can stand both after @RULE and in a pattern's header."""
    return re.sub(r"[\s#:/\\]", "_", name)
