"""Commands that bring a pattern in from a file's bytes, or give those bytes out.

Text from a user must never be taken for a path on this machine, as `hashlife.load` would take it.
"""

import os
import re
import warnings
from collections.abc import Mapping
from io import BytesIO
from typing import NamedTuple

from hashlife.ants import writing
from hashlife.cells.plane import Plane
from hashlife.configuration import Configuration
from hashlife.formats import saving
from hashlife.formats.document import Document, Notes
from hashlife.formats.loading import built_in, decoding, places
from hashlife.formats.table import WRITERS
from hashlife.render.animation import DEFAULT_DELAY, FilmOptions, animate
from hashlife.render.framing import Framing
from hashlife.render.picture import Picture
from hashlife.render.themes import Theme
from hashlife.rules.families.life_like import LIFE
from hashlife.rules.families.rule_table.source import Source
from hashlife.rules.parsing import parse_rule, restored_rule
from hashlife.rules.rule import Rule, check_runnable
from hashlife.rules.tables import finding, rule_files
from hashlife.support import files
from hashlife.support.errors import (
    ArgumentError,
    HashlifeError,
    HashlifeWarning,
    ParseError,
    RuleError,
)
from hashlife.viewer.activity import Activity
from hashlife.viewer.collection import Bookmark, Collection
from hashlife.viewer.workspace import Workspace

_MAY_BE_A_NAME = re.compile(r"[^\n/!$]{1,100}")
_RULE_HEADING = re.compile(r"\s*@RULE[ \t]+([^\s#:]+)")
_LONGEST_STEM = 80
_TYPED = "<text>"
"""What messages call text that came from no file."""


class Export(NamedTuple):
    """A file for the user to save."""

    name: str
    data: bytes


def read_pattern(data: bytes, file_name: str | None, tables: Mapping[str, str]) -> Document:
    """The pattern in a named file, or else in typed text, which may be a name from the library."""
    return _decoded(_text_of(data, file_name), file_name, tables)


def read_rule(workspace: Workspace, text: str) -> Rule:
    """The rule that was typed. It may name the pattern's own table, or one that was opened."""
    name = text.partition(":")[0].strip()
    present = workspace.document.configuration.rule
    if present.table_text and name == str(present.on(None)):
        return restored_rule(text.strip(), present.table_text)
    with finding.near(workspace.tables.get(name), None, _TYPED):
        return parse_rule(text)  # `runnable_rule` would take "x.rule" for a path on this machine


def open_pattern(
    workspace: Workspace, data: bytes, file_name: str | None, activity: Activity
) -> None:
    """Replace the pattern with a file's first. One that has no name takes that of its file.

    A rule file has no cells, so it becomes the rule of those that are there.
    """
    activity.title = "Reading"
    if data.startswith(files.ZIP_MAGICS):
        _open_first(workspace, _collection(data, file_name, workspace.tables))
        return
    text = _text_of(data, file_name)
    if heading := _RULE_HEADING.match(text):
        document = workspace.document
        board = document.configuration.rule.board
        with finding.near(text, None, file_name or _TYPED):
            rule = parse_rule(f"{heading[1]}{board or ''}")
        workspace.tables[heading[1]] = text
        workspace.put(under_rule(document, rule))
        return
    try:
        document = _decoded(text, file_name, workspace.tables)
    except ParseError:
        collection = _collection(data, file_name, workspace.tables)
        if len(collection.found) < 2:
            raise
        _open_first(workspace, collection)
    else:
        _open(workspace, _named(document, file_name))


def turn_to(workspace: Workspace, number: int, activity: Activity, *, relative: bool) -> None:
    """Open another pattern of the same file, counting from 1 or, if `relative`, from this one."""
    if workspace.shown.bookmark is None:
        raise ArgumentError("no file of several patterns is open")
    collection, present = workspace.shown.bookmark
    number += present if relative else 0
    collection.look_past(number, activity.control("Reading", "pattern"))
    if not 1 <= number <= len(collection.found):
        if relative:
            return  # A key that is held down runs past the end.
        last = f" to {len(collection.found):,}" if collection.is_complete else ""
        raise ArgumentError(f"the patterns are numbered from 1{last}")
    bookmark = Bookmark(collection, number)
    _open(workspace, pattern_at(bookmark), bookmark)


def pattern_at(bookmark: Bookmark) -> Document:
    """A pattern of a collection. A bad one is empty and says why, so that it hides no other."""
    entry = bookmark.collection.found[bookmark.number - 1]
    try:
        document = entry.read().document
    except HashlifeError as error:
        warnings.warn(str(error), HashlifeWarning, stacklevel=2)
        notes = Notes(name="Unreadable pattern", comments=(str(error),))
        return Document(Configuration(Plane.of([]), LIFE), notes)
    return _named(document, os.path.basename(entry.source))


def under_rule(document: Document, rule: Rule) -> Document:
    """The pattern under another rule. If that lacks its states, the refusal says what to do."""
    check_runnable(rule)
    try:
        return document.under(rule)
    except RuleError as error:
        raise RuleError(f"{error}. Clear the pattern first") from None


def export_cells(
    workspace: Workspace, format: str, activity: Activity, *, is_saved: bool
) -> Export:
    """The selection, or else all that is shown, as a pattern file, to be saved or only copied."""
    activity.title = "Writing"
    if workspace.shown is workspace.ants:
        data = writing.encode(workspace.colony, format)
    else:
        document = workspace.selected_document
        data = saving.encode(document, format)
        if is_saved and saving.keeps_whole(document, format):
            workspace.saved.append(document.configuration)
    return Export(_stem(workspace) + WRITERS[format].extension, data)


def export_picture(workspace: Workspace, format: str, theme: Theme, activity: Activity) -> Export:
    """The selection, or else all that is shown, as a "png" or "svg" picture."""
    activity.title = "Writing"
    picture = Picture(workspace.shown.scene, _framing(workspace), theme, grid=True)
    data = picture.png() if format == "png" else picture.svg().encode()
    return Export(f"{_stem(workspace)}.{format}", data)


def export_animation(
    workspace: Workspace,
    frames: int | None,
    step: int,
    theme: Theme,
    activity: Activity,
    *,
    follow: bool,
) -> Export:
    """A GIF of what comes next. Without `frames`, it lasts one period of whatever repeats."""
    scene = workspace.shown.scene
    follow = follow and workspace.selected_box is None
    options = FilmOptions(_framing(workspace), theme, True, follow, DEFAULT_DELAY)
    film = animate(
        scene, frames, step, options, activity.control("Animating", scene.unit, scene.time)
    )
    return Export(f"{_stem(workspace)}.gif", film.gif())


def _collection(data: bytes, file_name: str | None, tables: Mapping[str, str]) -> Collection:
    def opened_table(name: str) -> Source | None:
        return rule_files.source_of(tables[name], name) if name in tables else None

    decoder = decoding.Decoder(file_name or _TYPED, tables=opened_table)
    collection = Collection(places.in_stream(BytesIO(data), decoder.source, decoder))
    collection.look_past(1)
    return collection


def _open_first(workspace: Workspace, collection: Collection) -> None:
    first, *others = collection.found
    if others:
        bookmark = Bookmark(collection, 1)
        _open(workspace, pattern_at(bookmark), bookmark)
    else:
        _open(workspace, _named(first.read().document, os.path.basename(first.source)))


def _open(workspace: Workspace, document: Document, bookmark: Bookmark | None = None) -> None:
    workspace.begin(document, bookmark)
    workspace.saved.append(document.configuration)


def _named(document: Document, name: str | None) -> Document:
    """The document with that name, unless it has its own."""
    configuration, notes = document
    return Document(configuration, notes._replace(name=notes.name or name))


def _text_of(data: bytes, file_name: str | None) -> str:
    return files.read_stream(BytesIO(data), file_name or _TYPED)


def _decoded(text: str, file_name: str | None, tables: Mapping[str, str]) -> Document:
    if not file_name and _MAY_BE_A_NAME.fullmatch(text.strip()):
        text = built_in.text_of(text) or text
    # A table that follows a pattern is used if the pattern names it, and its own comes first.
    for name, table in tables.items():
        if re.search(rf"(?i)(rule *=|#R) *{re.escape(name)}(?![^\s:,])", text):
            text += f"\n{table}"
    return decoding.decode(text, file_name or _TYPED).document


def _framing(workspace: Workspace) -> Framing:
    return Framing.of(workspace.selected_box, None, None)


def _stem(workspace: Workspace) -> str:
    """A file name for what is shown, without its extension."""
    name = workspace.shown.scene.name or ""
    words = re.findall(r"\w+", name.lower())
    unnamed = "ant" if workspace.shown is workspace.ants else "pattern"
    return "-".join(words)[:_LONGEST_STEM] or unnamed
