"""A run of ants on disk: two lines of JSON, of which the first vouches for the second.

    {"format": "hashlife ant checkpoint", "version": 1, "sha256": DIGEST OF THE SECOND LINE}
    {"rule": "RL", "board": null, "snapshots": [...]}

The first snapshot is what the run started from, and the last is how far it has got. Those between
are the frames of an animation. Each holds the cells as the world does, so that a highway of any
length takes a few lines and saving needs no room in the store:

    steps    the step
    ants     [x, y, 4 * state + heading, the step in which it stopped or null]
    patches  [colour, the node lines of a macrocell, x, y]
    roads    [[dx, dy], strands], where a strand is [[x, y], length, colour]
    tiles    [column, row, base64 of zlib of 64 rows of 64 colours]; tile 0, 0 begins at (-32, -32)

Every number is a string of hexadecimal digits, since it may be of any size.
"""

from __future__ import annotations

import json
import zlib
from base64 import b64decode, b64encode
from hashlib import sha256
from typing import Any

from hashlife.ants import packing
from hashlife.ants.ground.tiles import SIDE
from hashlife.ants.rule import AntRule, parse_rule
from hashlife.ants.walk import Snapshot
from hashlife.cells.box import Box
from hashlife.support.errors import HashlifeError, MemoryLimitError

_FORMAT = "hashlife ant checkpoint"
_VERSION = 1
_DAMAGED = "this checkpoint is damaged"


class UnusableError(Exception):
    """Says why a text is not a checkpoint that can be opened."""


def encode(snapshots: list[Snapshot]) -> bytes:
    rule, board, *_ = snapshots[0]
    run = {"rule": str(rule), "board": _spelt(board), "snapshots": list(map(_fields, snapshots))}
    body = json.dumps(run, separators=(",", ":")).encode()
    head = {"format": _FORMAT, "version": _VERSION, "sha256": sha256(body).hexdigest()}
    return b"%b\n%b\n" % (json.dumps(head).encode(), body)


def decode(text: str) -> list[Snapshot]:
    """The snapshots in a checkpoint, of which there is at least one."""
    first_line, _, body = text.partition("\n")
    if _FORMAT not in first_line:
        raise UnusableError("this is not a checkpoint of `hashlife ant`")
    try:
        head = json.loads(first_line)
        if head["version"] > _VERSION:
            raise UnusableError("this checkpoint is from a newer hashlife")
        if sha256(body.strip().encode()).hexdigest() != head["sha256"]:
            raise UnusableError(_DAMAGED)
        run = json.loads(body)
        rule = parse_rule(run["rule"])
        board = None if run["board"] is None else Box(*_numbers(run["board"]))
        first, *later = (_snapshot(fields, rule, board) for fields in run["snapshots"])
    except MemoryLimitError:
        raise
    except (HashlifeError, LookupError, TypeError, ValueError, AttributeError, zlib.error):
        raise UnusableError(_DAMAGED) from None
    return [first, *later]


def _fields(snapshot: Snapshot) -> dict[str, Any]:
    steps, ants, patches, roads = packing.pack(snapshot, with_tiles=False)
    return {
        "steps": _spelt(steps),
        "ants": _spelt(ants),
        "patches": [[_spelt(c), nodes.decode(), *_spelt(corner)] for c, nodes, *corner in patches],
        "roads": _spelt(roads),
        "tiles": [
            [*_spelt(tile.key), b64encode(zlib.compress(tile.cells, 1)).decode()]
            for tile in snapshot.world.tiles
        ],
    }


def _snapshot(fields: dict[str, Any], rule: AntRule, board: Box | None) -> Snapshot:
    steps, ants, roads = (_numbers(fields[name]) for name in ("steps", "ants", "roads"))
    patches = [
        (_numbers(colour), nodes.encode(), *_numbers(corner))
        for colour, nodes, *corner in fields["patches"]
    ]
    snapshot = packing.unpack((steps, ants, patches, roads), rule, board)
    colours = bytes(range(rule.colours))
    for column, row, compressed in fields["tiles"]:
        cells = zlib.decompressobj().decompress(b64decode(compressed), SIDE * SIDE)
        if len(cells) != SIDE * SIDE or cells.translate(None, colours):
            raise UnusableError(_DAMAGED)
        snapshot.world.add_tile(_numbers([column, row]), cells)
    snapshot.world.finish()
    return snapshot


def _spelt(numbers: Any) -> Any:
    """Nested sequences of numbers, with each number in hexadecimal."""
    if isinstance(numbers, int):
        return f"{numbers:x}"
    return None if numbers is None else list(map(_spelt, numbers))


def _numbers(spelt: Any) -> Any:
    """The inverse of `_spelt`, with tuples for sequences."""
    if isinstance(spelt, str):
        return int(spelt, 16)
    return None if spelt is None else tuple(map(_numbers, spelt))
