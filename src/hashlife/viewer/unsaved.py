"""Puts the work that a viewer would lose by ending in the state folder."""

import shlex
import warnings
from pathlib import Path
from typing import NamedTuple

from hashlife.configuration import Configuration
from hashlife.formats import saving
from hashlife.formats.document import Document, Notes
from hashlife.render.scenes.ants import AntScene
from hashlife.render.scenes.patterns import CellScene
from hashlife.rules.families.life_like import LIFE
from hashlife.runs import recovery
from hashlife.support.text import brief, digits
from hashlife.viewer.workspace import LONE_ANT, Workspace


class Kept(NamedTuple):
    """Some files, each with what it holds, and the words of the command that goes on from them."""

    files: list[tuple[Path, str]]
    command: list[str]


def keep_pattern(workspace: Workspace) -> Kept | None:
    """Keep the pattern as it is now, and as it was last edited, since nothing runs backwards."""
    timeline = workspace.life
    assert isinstance(timeline.start, CellScene)
    assert isinstance(timeline.scene, CellScene)
    start = timeline.start.document
    now = timeline.scene.document

    def is_unsaved(document: Document) -> bool:
        return bool(document.configuration.cells) and document.configuration not in workspace.saved

    endings = {}
    if is_unsaved(start):
        endings["-source.mc" if timeline.scene.time > timeline.start.time else ".mc"] = start
    if is_unsaved(now) and (endings or timeline.seconds >= recovery.LEAST_SECONDS):
        endings[".mc"] = now
    if not endings:
        return None
    stem = recovery.new_stem("gui")
    files = [
        (_keep(stem + ending, document), f"generation {brief(document.configuration.generation)}")
        for ending, document in endings.items()
    ]
    latest, _ = files[-1]
    return Kept(files, ["gui", str(latest)])


def keep_ants(workspace: Workspace) -> Kept | None:
    """Keep the ants' cells. A comment has the command that makes them, with all their colours."""
    timeline = workspace.ants
    assert isinstance(timeline.start, AntScene)
    assert isinstance(timeline.scene, AntScene)
    first = timeline.start.colony
    now = timeline.scene.colony
    rule = str(first.snapshot.rule)
    board = first.snapshot.board
    is_as_given = (rule, tuple(first.positions), board) == ("RL", LONE_ANT, None)
    if is_as_given and timeline.seconds < recovery.LEAST_SECONDS:
        return None
    command = ["ant", digits(now.snapshot.steps), "--rule", rule]
    command += [f"--ant={digits(x)},{digits(y)},{heading}" for x, y, heading in first.positions]
    if board:
        command += ["--board", f"{board.width}x{board.height}"]
    notes = Notes(comments=(shlex.join(["hashlife", *command]),))
    document = Document(Configuration(now.cells(), LIFE), notes)
    path = _keep(recovery.new_stem("gui") + ".mc", document)
    return Kept([(path, f"the ants' cells at step {brief(now.snapshot.steps)}")], command)


def _keep(name: str, document: Document) -> Path:
    with warnings.catch_warnings(action="ignore"):  # what Golly would make of it is no matter here
        return recovery.keep(name, saving.encode(document, "macrocell"))
