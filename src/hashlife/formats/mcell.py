"""Reads MCell files: see formats/mcell.lark."""

import re
from typing import Any

from hashlife import _native
from hashlife.cells.states import States
from hashlife.formats.document import Document
from hashlife.formats.shared.reading import Reading
from hashlife.rules.board import Side, Topology, make_board
from hashlife.support import grammars
from hashlife.support.errors import DecodeError
from hashlife.support.text import quoted

_GAMES = ("life", "generations", "larger than life")
"""The families whose rules MCell spells as Golly does."""

_HISTORICAL_LIFE = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
"""MCell's table for the first three states of LifeHistory."""

# States above 24 have a prefix, as in RLE, but from other letters.
_PREFIXES_AS_IN_RLE = str.maketrans("abcdefghij", "pqrstuvwxy")
_COLOURS_AS_LIVE = str.maketrans("abcdefghijBCDEFGHIJKLMNOPQRSTUVWX", " " * 10 + "A" * 23)


def read(reading: Reading) -> Document:
    runs = []
    diversities = []
    settings: dict[str, Any] = {}
    for item in reading.parse("mcell"):
        match grammars.kind(item):
            case "RUNS":
                # Spaces in place of the keyword keep the columns of any error right.
                runs.append(item.update(value=item.replace("#L", "  ") + "\n"))
            case "COMMENTS":
                reading.add_comments(item)
            case "DIVERSITY":
                diversities.append(item)
            case kind:
                settings.setdefault(kind, item)
    has_colours = _read_rule(reading, settings)
    _check_diversities(reading, diversities)
    cells = reading.decode(runs, lambda text: _decode(reading, text, has_colours))
    if "board" not in settings or reading.override:
        return reading.unplaced_document(cells)
    return _on_board(reading, cells, settings)


def _check_diversities(reading: Reading, lines: list[Any]) -> None:
    """Refuse a file whose future depends on them, unless the user gives a rule to run it by.

    The one called "#SYSTEM" does nothing itself, but switches all the others on or off.
    """
    is_on = all("act=1" in line.lower() for line in lines if "#SYSTEM" in line.upper())
    others = [line for line in lines if "#SYSTEM" not in line.upper()]
    active = [line for line in others if "act=1" in line.lower()]
    if is_on and active and reading.override is None:
        raise reading.error(
            "this is one of MCell's diversities, which change cells during a run, and hashlife "
            "does not run them. To read the cells alone, give a rule with --rule",
            active[0].start_pos,
        )
    if active:
        reading.left_out.append("its diversities")


def _read_rule(reading: Reading, settings: dict[str, Any]) -> bool:
    """Record the rule, and return whether the states in the file are only colours of live cells."""
    if "GOLLY_RULE" in settings:
        reading.set_rule(settings["GOLLY_RULE"], skip=len("#GOLLY"))
        return False
    game = settings["GAME"][len("#GAME") :].strip() if "GAME" in settings else "Life"
    rule = settings.get("RULE_NOTE")
    if rule and rule[len("#RULE") :].strip() == _HISTORICAL_LIFE:
        reading.set_rule(rule.update(value="LifeHistory"))
        return False
    if game.lower() not in _GAMES:
        if reading.override is None:
            reason = f"the rule is of MCell's family {quoted(game)}, which hashlife does not run"
            raise reading.error(reason, settings["GAME"].start_pos)
        return False
    if rule:
        reading.set_rule(rule, skip=len("#RULE"))
    return game.lower() != "generations" and reading.file_states == 2


def _decode(reading: Reading, text: str, has_colours: bool) -> States:
    if stray := re.search(r"[^0-9.A-Xa-j$ \t\n]|[a-j](?![A-X])", text):
        raise DecodeError("expected '.', 'A' or '$', found {found}", stray.start())
    text = text.translate(_COLOURS_AS_LIVE if has_colours else _PREFIXES_AS_IN_RLE)
    return States.from_trees(_native.decode_rle(text, reading.states))


def _on_board(reading: Reading, cells: States, settings: dict[str, Any]) -> Document:
    """The document on the file's board, with the cells near the middle as Golly places them."""
    width, height = map(reading.integer, settings["board"].children)
    wraps = "wrap" in settings and reading.integer(settings["wrap"].children[0])
    board = make_board(Topology.TORUS if wraps else Topology.PLANE, Side(width), Side(height))
    if board is None:
        return reading.unplaced_document(cells)
    _, _, cells_width, cells_height = cells.cells.box or (0, 0, 0, 0)
    left, top = board.corner
    left += max((width + 1 - cells_width) // 2, 0)
    top += max((height + 1 - cells_height) // 2, 0)
    return reading.document(cells.translate(left, top), board)
