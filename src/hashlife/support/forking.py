"""Keeps a forked child from waiting for Python locks that other threads held at the fork.

The lock on the native store is dealt with in native/python/session.cpp.
"""

import os
import sys
from functools import cached_property
from importlib import import_module

_NEEDED_BY_PATTERNS = (
    "rules",
    "engine",
    "formats",
    "analysis",
    "library",
    "api.loading",
    "runs",
)
"""The packages and modules that a pattern's methods and its analysis may import on first use."""


def install() -> None:
    os.register_at_fork(before=finish_imports, after_in_child=renew_property_locks)


def finish_imports() -> None:
    """Import all that another thread might be importing, since a child could never finish that."""
    import threading

    if threading.active_count() == 1:
        return
    import pkgutil

    for name in _NEEDED_BY_PATTERNS:
        module = import_module(f"hashlife.{name}")
        for part in pkgutil.iter_modules(getattr(module, "__path__", [])):
            import_module(f"{module.__name__}.{part.name}")


def renew_property_locks() -> None:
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
