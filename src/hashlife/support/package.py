"""The parts of this package that are loaded only when they are needed: modules and data.

Loading late keeps start-up quick, but a fork may then find another thread halfway through an
import, or holding some other lock. `prepare_for_forks` keeps the child from waiting for those. The
lock on the native store is dealt with in native/python/session.cpp.
"""

import sys
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from hashlife import _native
from hashlife.support import platform

DATA_FOLDER = Path(_native.__file__).parent / "data"
"""The patterns and the parsers. The build puts them beside the compiled module."""

_NEEDED_BY_PATTERNS = (
    "rules",
    "engine",
    "formats",
    "analysis",
    "library",
    "api.loading",
    "api.stored",
    "runs.patterns",
    "runs.pattern_checkpoint",
)
"""The packages and modules that a pattern's methods and its analysis may import on first use.

None may lead to `logging` or `concurrent.futures`, as a search does. If one of those is first
imported as a fork begins, it releases a lock afterwards that it never took.
"""


def imported(name: str) -> Any:
    """Our module of that name, or something in it if the name is like "package.module:thing"."""
    module, attribute = _module_and_attribute(name)
    return getattr(module, attribute) if attribute else module


@cache
def _module_and_attribute(name: str) -> tuple[ModuleType, str]:
    path, _, attribute = name.partition(":")
    return import_module(f"hashlife.{path}"), attribute


def public_modules(stub: str) -> dict[str, str]:
    """The module of each name in a stub, whose lines are like "from .module import a as a".

    lazy_loader does this with Python's own parser, which adds a sixteenth to `import hashlife`.
    """
    with open(stub, encoding="utf-8") as lines:
        imports = [line.split() for line in lines if line.startswith("from .")]
    return {name: module.removeprefix(".") for _, module, _, name, _, _ in imports}


def prepare_for_forks() -> None:
    platform.around_forks(before=_finish_imports, after_in_child=_renew_property_locks)


def _finish_imports() -> None:
    """Import all that another thread might be importing, since a child could never finish that."""
    import threading

    if threading.active_count() == 1:
        return
    import pkgutil

    for name in _NEEDED_BY_PATTERNS:
        module = imported(name)
        for part in pkgutil.walk_packages(getattr(module, "__path__", []), f"{module.__name__}."):
            import_module(part.name)


def _renew_property_locks() -> None:
    """Replace the lock of every cached property in this package.

    In Python 3.11 each has one lock for all instances, which a thread holds while it computes the
    value, and so while it waits for the store. Later versions have no such lock.
    """
    modules = [module for name, module in sys.modules.items() if name.startswith("hashlife.")]
    classes = {item for module in modules for item in _values(module) if isinstance(item, type)}
    for each_class in classes:
        for member in _values(each_class):
            if isinstance(member, cached_property) and hasattr(member, "lock"):
                member.lock = type(member.lock)()


def _values(namespace: object) -> list[object]:
    return list(getattr(namespace, "__dict__", {}).values())
