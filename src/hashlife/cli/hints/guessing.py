"""What the hints share: tests of what a word looks like, and the form of a suggested command."""

from collections.abc import Sequence
from pathlib import Path

from hashlife.api.loading import is_file
from hashlife.cli.command_line import for_a_shell
from hashlife.formats import saving
from hashlife.formats.loading import built_in
from hashlife.rules.parsing import parse_rule
from hashlife.support.errors import HashlifeError
from hashlife.support.text import quoted

_LONGEST_SUGGESTION = 200
_MOST_WORDS_IN_A_NAME = 8


def suggestion(*words: str) -> str:
    """A command line to copy, unless it is too long to show."""
    line = for_a_shell(*words)
    return line if len(line) <= _LONGEST_SUGGESTION else quoted(line, _LONGEST_SUGGESTION)


def words_in_a_name(words: Sequence[str]) -> int:
    """How many of the first words make up the name of a pattern, if several do. Otherwise 0."""
    for count in range(min(len(words), _MOST_WORDS_IN_A_NAME), 1, -1):
        name = " ".join(words[:count])
        if all(words[:count]) and (built_in.text_of(name) or is_file(name)):
            return count
    return 0


def extension_of(word: str) -> str:
    return Path(word).suffix.lower().removeprefix(".")


def is_pattern_file(word: str) -> bool:
    try:
        saving.format_of(Path(word))
    except HashlifeError:
        return False
    return True


def is_source(word: str) -> bool:
    return is_file(word) or word.endswith("!") or bool(built_in.text_of(word))


def is_rule(word: str) -> bool:
    try:
        return parse_rule(word).refusal is None
    except HashlifeError:
        return False
