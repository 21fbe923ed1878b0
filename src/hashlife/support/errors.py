"""The library's errors and warnings."""

from hashlife.pickling import stored_as
from hashlife.support import limits


@stored_as("HashlifeError")
class HashlifeError(Exception):
    """The base of every error that the library raises about its input.

    That includes an argument of the wrong type, a damaged pickle, and a call to the library from a
    `progress` callback. Two cases keep Python's own errors: `TypeError` for an operator such as `p
    | 5`, and whatever `pickle` raises for data that it cannot parse.
    """


@stored_as("ArgumentError")
class ArgumentError(HashlifeError, ValueError):
    """An argument that makes no sense, such as a negative count."""


@stored_as("FileError")
class FileError(HashlifeError, OSError):
    """A file or pattern that cannot be found, read or written."""


@stored_as("ParseError")
class ParseError(HashlifeError, ValueError):
    """Text that is not valid in its format. Lines and columns count from 1.

    It has the attributes `source`, `line`, `column` and `reason`.
    """

    def __init__(self, reason: str, source: str, line: int, column: int) -> None:
        super().__init__(reason, source, line, column)
        self.reason = reason
        self.source = source
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return f"{self.source}:{self.line}:{self.column}: {self.reason}"


@stored_as("RuleError")
class RuleError(HashlifeError, ValueError):
    """A rule that is not valid, or that cannot be run."""


@stored_as("LimitError")
class LimitError(HashlifeError):
    """Something past one of the documented limits."""


@stored_as("MemoryLimitError")
class MemoryLimitError(LimitError):
    """The live pattern does not fit in the memory that the engine may use."""


@stored_as("CallbackError")
class CallbackError(HashlifeError, RuntimeError):
    """A progress callback or a signal handler did what it may not do in the middle of a run."""


@stored_as("HashlifeWarning")
class HashlifeWarning(UserWarning):
    """Something was dropped or assumed, and the work went on."""


class DecodeError(Exception):
    """Internal: bad text at an offset. Whoever knows where the text came from reports it."""

    def __init__(self, reason: str, offset: int) -> None:
        super().__init__(reason, offset)
        self.reason = reason
        self.offset = offset


def over_memory_limit(limit: int) -> MemoryLimitError:
    """What the native core raises when collecting garbage does not free enough."""
    return MemoryLimitError(
        f"the pattern does not fit in the memory limit of {limit / 2**20:,.0f} MiB; "
        "allow more with --memory"
    )


def output_too_long() -> LimitError:
    """What the native core raises rather than write a file that could not be read back."""
    return LimitError(f"the output would be over {limits.FILE_BYTES >> 30} GiB")
