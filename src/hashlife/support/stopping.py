"""Holds an exception back for a moment, so that an engine can first hand over what it has done.

An engine that goes through the generations in order may run for hours in one call, and an exception
from a signal handler would throw all that away. Within `gently`, it returns early instead, and the
exception is raised before anything else runs.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from hashlife import _native


class _Scope:
    def __init__(self) -> None:
        self.held: BaseException | None = None
        self.is_patient = False


_scope: ContextVar[_Scope | None] = ContextVar("stopping", default=None)


@contextmanager
def gently() -> Iterator[None]:
    token = _scope.set(_Scope())
    try:
        yield
        raise_held()
    finally:
        _scope.reset(token)


def interrupt(error: BaseException) -> None:
    """For a signal handler: raise the error, unless the engine that is running can return early."""
    scope = _scope.get()
    if scope is None or not (scope.is_patient or _native.wind_up()):
        raise error
    hold(error)


def hold(error: BaseException) -> None:
    """For an engine that is about to return: have the error raised afterwards, or else now."""
    scope = _scope.get()
    if scope is None or scope.held:
        raise error
    scope.held = error


def is_wanted() -> bool:
    scope = _scope.get()
    return scope is not None and scope.held is not None


def raise_held() -> None:
    scope = _scope.get()
    if scope and scope.held:
        error, scope.held = scope.held, None
        raise error


@contextmanager
def patiently() -> Iterator[None]:
    """For an engine's loop in Python, which must ask `is_wanted` at every turn."""
    scope = _scope.get() or _Scope()
    scope.is_patient = True
    try:
        yield
    finally:
        scope.is_patient = False
