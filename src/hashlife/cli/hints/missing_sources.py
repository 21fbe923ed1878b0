"""Guesses what was meant by a word that was taken for a SOURCE, and is none."""

import click

from hashlife.cli.command_line import CommandLine
from hashlife.cli.counts import looks_like_a_count
from hashlife.cli.hints.guessing import extension_of, is_rule, words_in_a_name
from hashlife.cli.options import PICTURE_FORMATS
from hashlife.support.platform import shell_word


def hint(name: str) -> str | None:
    line = CommandLine.running()
    if line.source_argument is None:
        return None  # the word was an option's value, so it is not out of place
    if looks_like_a_count(name):
        if line.accepts("--limit"):
            return f"To give up at that generation, write --limit {name}"
        if line.accepts("-g"):
            return "The SOURCE comes first, and the COUNT last"
        return f"To run a pattern first, use hashlife advance SOURCE {name}"
    if whole_name := _name_with_spaces(name):
        return f"A name with spaces needs quotes: {shell_word(whole_name)}"
    if is_rule(name):
        return f"To choose a rule, write --rule {shell_word(name)}"
    if extension_of(name) in PICTURE_FORMATS:
        return "To make a picture, use hashlife render SOURCE -o FILE"
    return None


def _name_with_spaces(first_word: str) -> str | None:
    """The name that begins with this word, if a command has taken it for several SOURCEs."""
    sources = list(click.get_current_context().params.get("sources", ()))
    if first_word not in sources:
        return None
    words = sources[sources.index(first_word) :]
    return " ".join(words[: words_in_a_name(words)]) or None
