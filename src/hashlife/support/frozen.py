"""A stand-in for a frozen dataclass, for the two values that every job makes.

Importing `dataclasses` loads Python's parser and disassembler, which would be a fifth of the time
of a short script. All other values are dataclasses or named tuples.
"""


class Frozen:
    """An object whose attributes are set only by its own `__init__`, with `object.__setattr__`."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"cannot assign to {name!r}: a {type(self).__name__} never changes")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"cannot delete {name!r}: a {type(self).__name__} never changes")
