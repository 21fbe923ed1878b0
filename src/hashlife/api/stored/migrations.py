"""Opens a pickle from any release, by bringing it up to today's format.

There are three ways in which a pickle can be old:

- Its fields are of an earlier version. `UPGRADES` takes them one version on.
- It is from 0.2.0 or before, and holds an object's attributes. `set_old_state` reads those.
- Such a pickle also names each class by its file. Where the class has left, the file remains as a
  stub of three lines, which asks `once_in`.

tests/data/released has samples of them all.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from hashlife.api.stored.pickles import FORMATS, Fields, class_named, picture_fields
from hashlife.support.counts import whole
from hashlife.support.errors import CallbackError, HashlifeError, MemoryLimitError
from hashlife.support.text import digits, quoted


def opened(name: str, version: int, *fields: Any) -> Any:
    """The value that was stored in any version of its format."""
    if isinstance(name, str) and name not in FORMATS:
        raise HashlifeError(f"this pickle (of {quoted(name)}) is from a newer hashlife")
    with _reporting_damage():
        newest, _, unpack = FORMATS[name]
        version = whole(version, "a version")
    if version > newest:
        raise HashlifeError(f"this pickle (version {digits(version)}) is from a newer hashlife")
    with _reporting_damage():
        for old in range(version, newest):
            fields = UPGRADES[name, old](fields)
        return unpack(*fields)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (MemoryLimitError, CallbackError, MemoryError, Warning):
        raise  # these are not the pickle's fault
    except Exception as error:
        raise HashlifeError("this pickle is damaged") from error


# Earlier versions of the fields

UPGRADES: dict[tuple[str, int], Callable[[Fields], Fields]] = {
    # Version 1 has no diehards.
    ("Findings", 1): lambda fields: (fields[0] | {"diehards": None},),
    # Version 1 has no rule table.
    ("Pattern", 1): lambda fields: (*fields, None),
    # Version 2 has the table's text in a pair, with a flag that was never read.
    ("Pattern", 2): lambda fields: (*fields[:-1], fields[-1] and fields[-1][0]),
}
"""For a name and a version, what makes the fields of the next version."""


# Pickles of an object's attributes


def set_old_state(name: str, empty: object, state: dict[str, Any]) -> None:
    """Fill in an object from the attributes that an old pickle gives it.

    A record has the same attributes today, and any that it lacks have a default. For the growth
    and the diehards that old Findings lack, see `Findings.__getattr__`.
    """
    if name in _FIELDS_IN_STATE:
        with _reporting_damage():
            fields = _FIELDS_IN_STATE[name](state)
        state = vars(opened(name, 1, *fields))
    vars(empty).update(state)


def _old_picture(state: dict[str, Any]) -> Fields:
    if "arguments" in state:
        return picture_fields(*state["arguments"])
    # The first pictures have a single panel, and draw every rule in squares.
    from hashlife.api.scenes import scene_of

    framing = state["_framing"]._replace(hexagons=False)
    scene = scene_of(state["_scene"].thing)
    return picture_fields([scene], framing, state["_theme"], state["_grid"])


def _old_plot(state: dict[str, Any]) -> Fields:
    first = state["generations"], state["populations"], state["log"], state["title"]
    others = state.get("others", ())
    return first, *((one.generations, one.populations, one.log, one.title) for one in others)


_FIELDS_IN_STATE: dict[str, Callable[[dict[str, Any]], Fields]] = {
    "Ages": lambda state: (state["_pattern"], state["_cap"], state["_past"]),
    "Animation": lambda state: (state["_gif"], state["_size"], state["_generations"]),
    "Picture": _old_picture,
    "Plot": _old_plot,
    "Trail": lambda state: (state["front"], state["length"], state["past"]),
}
"""For each class that is no plain record, what makes version 1 of its fields."""


# Names in files that no longer hold them


class _OldScene:
    """The scene in one of the first pictures. Only the public value that it shows is needed."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.thing = next(state[key] for key in ("ages", "ant", "pattern") if key in state)


class _Unused:
    """A part of an old picture that is worked out afresh today."""

    def __new__(cls, *_: object) -> _Unused:
        return super().__new__(cls)


def once_in(module: str, name: str) -> Any:
    """What an old pickle means by a name in that module."""
    match name:
        case "_unpickle":
            return partial(opened, "Ant" if module == "hashlife.ant" else "Pattern")
        case "AgeScene" | "AntScene" | "CellScene":
            return _OldScene
        case "Camera" | "Mark":
            return _Unused
        case _ if name in FORMATS:
            return class_named(name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")
