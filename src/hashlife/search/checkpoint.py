"""A search's state on disk: its plan, and the tally of every soup before some index.

The file is one JSON object. Its digest covers the rest, so damage cannot pass for a result.

Version 1 has only numeric seeds, and no census of growth. It is loaded with an empty one, which
`migrations.with_growth` fills in.
"""

from __future__ import annotations

import json
from hashlib import sha256
from pathlib import Path
from typing import Any

from hashlife.search.migrations import with_merged_objects
from hashlife.search.plan import Plan
from hashlife.search.tally import Tally
from hashlife.support.errors import FileError

_FORMAT = "hashlife search checkpoint"
_VERSION = 2


def encode(plan: Plan, tally: Tally) -> bytes:
    state = {"plan": plan._asdict(), "tally": tally._asdict()}
    record = {"format": _FORMAT, "version": _VERSION, "digest": _digest(state), **state}
    return f"{json.dumps(record)}\n".encode()


def decode(text: str, path: Path) -> tuple[Plan, Tally]:
    """What was saved. The path is for messages."""
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict) or record.get("format") != _FORMAT:
        raise FileError(f"{path}: this is not a search checkpoint, or it is damaged")
    if record.get("version") not in (1, _VERSION):
        raise FileError(f"{path}: this checkpoint is from a newer hashlife")
    state = {key: record.get(key, {}) for key in ("plan", "tally")}
    if record.get("digest") != _digest(state):
        raise FileError(f"{path}: this checkpoint is damaged")
    plan = Plan(**state["plan"])
    tally = Tally(**{"growth": {}, "ash_beside_growth": {}} | state["tally"])
    return plan, with_merged_objects(tally, plan.parsed_rule)


def _digest(state: dict[str, Any]) -> str:
    return sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()
