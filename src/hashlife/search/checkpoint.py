"""A search's state on disk: its kind, its plan, and the tally of every soup before some index.

The file is one JSON object. Its digest covers the rest, so damage cannot pass for a result.

Versions 1 and 2 are always of random soups, and have no diehards. Version 1 also has only numeric
seeds, and no census of growth. `migrations` fills in what they lack.
"""

from __future__ import annotations

import json
from hashlib import sha256
from pathlib import Path
from typing import Any

from hashlife.search.migrations import with_merged_objects
from hashlife.search.plan import AnyPlan, BoxPlan, CandidatePlan, Plan
from hashlife.search.tally import NOTHING, Tally
from hashlife.support.errors import FileError

_FORMAT = "hashlife search checkpoint"
_VERSION = 3

_KINDS: dict[str, type[AnyPlan]] = {"soups": Plan, "box": BoxPlan, "candidates": CandidatePlan}


def encode(plan: AnyPlan, tally: Tally) -> bytes:
    kind = next(name for name, plan_class in _KINDS.items() if isinstance(plan, plan_class))
    state = {"kind": kind, "plan": plan._asdict(), "tally": tally._asdict()}
    record = {"format": _FORMAT, "version": _VERSION, "digest": _digest(state), **state}
    return f"{json.dumps(record)}\n".encode()


def decode(text: str, path: Path) -> tuple[AnyPlan, Tally]:
    """What was saved. The path is for messages."""
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict) or record.get("format") != _FORMAT:
        raise FileError(f"{path}: this is not a search checkpoint, or it is damaged")
    if record.get("version") not in range(1, _VERSION + 1):
        raise FileError(f"{path}: this checkpoint is from a newer hashlife")
    state = {key: record[key] for key in ("kind", "plan", "tally") if key in record}
    if record.get("digest") != _digest(state):
        raise FileError(f"{path}: this checkpoint is damaged")
    if "kind" in state:
        return _KINDS[state["kind"]](**state["plan"]), Tally(**state["tally"])
    plan = Plan(**state["plan"])
    tally = NOTHING._replace(**state["tally"], diehards_from=state["tally"]["soups"])
    return plan, with_merged_objects(tally, plan.parsed_rule)


def _digest(state: dict[str, Any]) -> str:
    return sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()
