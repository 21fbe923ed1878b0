"""How a class in any layer says that users can pickle it.

Left to itself, a pickle names the file of each class that it holds, and that file could never move.
Ours name only `hashlife._unpickle`, which is given a name, a version and plain values.

The formats and the migrations are in api/stored/, since they know every public value. This module
calls up to them by name, when something is first pickled or opened.
"""

import copyreg
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)

CLASSES: dict[str, Any] = {}
"""The classes that have been defined so far, by their names in pickles."""


def stored_as(name: str) -> Callable[[Class], Class]:
    """Mark a class that users can pickle. Its name in pickles never changes."""

    def migrate(value: object, state: dict[str, Any]) -> None:
        import_module("hashlife.api.stored.migrations").set_old_state(name, value, state)

    def mark(cls: Class) -> Class:
        CLASSES[name] = cls
        copyreg.pickle(cls, lambda value: reduced(name, value))
        cls.__setstate__ = migrate  # type: ignore[attr-defined]
        return cls

    return mark


def reduced(name: str, value: object) -> tuple[Any, ...]:
    """What `__reduce__` gives for a value of the class that is stored under that name."""
    return _unpickle, (name, *import_module("hashlife.api.stored.pickles").packed(name, value))


def _unpickle(name: str, version: int, *fields: Any) -> Any:
    return import_module("hashlife.api.stored.migrations").opened(name, version, *fields)


_unpickle.__module__ = "hashlife"


def old_name(module: str) -> Callable[[str], Any]:
    """The `__getattr__` of a module that old pickles name, which finds what it once held."""

    def find(name: str) -> Any:
        return import_module("hashlife.api.stored.migrations").once_in(module, name)

    return find
