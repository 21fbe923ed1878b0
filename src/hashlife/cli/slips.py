"""Guesses what was meant by a command line that has been refused."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from hashlife import library
from hashlife.api.loading import is_file
from hashlife.cli import command_slips
from hashlife.cli.words import Given, Words, looks_like_a_count, options_of, typed
from hashlife.formats import saving
from hashlife.rules.parsing import parse_rule
from hashlife.support.errors import HashlifeError

_OTHER_OPTION_NAMES = {
    "-g": "-n --count --gen --gens --generation --steps",
    "-o": "--out --file --save",
    "--rule": "-r --rulestring",
    "--to": "-f --format",
}
"""What other programs call each option."""

_PICTURES = ("png", "svg", "gif")
_OTHER_PICTURES = ("jpg", "jpeg", "bmp", "webp", "pdf", "mp4")
_MOST_WORDS_IN_A_NAME = 8


class _Line(NamedTuple):
    """A command, and the words that followed its name."""

    name: str
    command: click.Command
    words: Words

    def has(self, option: str) -> bool:
        return option in options_of(self.command)

    @property
    def takes_a_source(self) -> bool:
        return any(each.name in ("source", "sources", "names") for each in self.command.params)

    @property
    def given_count(self) -> str | None:
        """The count, whichever way it was given."""
        counts = filter(looks_like_a_count, self.words.positional[self.takes_a_source :])
        return self.words.value_of("-g", "--generations") or next(counts, None)

    @property
    def unknown_options(self) -> list[Given]:
        return [given for given in self.words.options if not self.has(given.name)]

    @property
    def strays(self) -> list[str]:
        """The positional words that are not counts, after those that must be patterns."""
        patterns = 2 if self.name == "find" else int(self.takes_a_source)
        words = self.words.positional[patterns:]
        return [word for word in words if not looks_like_a_count(word)]

    def retyped(self, positional: Sequence[str], *options: str) -> str:
        return typed(self.name, *positional, *self.words.option_tokens, *options)

    def with_option_for(self, word: str, option: str) -> str:
        others = [each for each in self.words.positional if each != word]
        if self.name == "ant" and not self.given_count:
            others.append("100")
        return self.retyped(others, option, word)


def hint(ctx: click.Context, args: list[str], commands: Sequence[str]) -> str | None:
    """A sentence for someone whose command line was refused, if it has one of the usual slips."""
    if not args:
        return None
    if args[0] not in commands:
        return command_slips.hint(args, commands)
    assert isinstance(ctx.command, click.Group)
    command = ctx.command.get_command(ctx, args[0])
    assert command
    line = _Line(args[0], command, Words.of(command, args[1:]))
    # Nobody can tell whether an unknown option takes a value, nor so what the other words are.
    guesses = _GUESSES_AT_OPTIONS if line.unknown_options else _GUESSES
    return next(filter(None, (guess(line) for guess in guesses)), None)


def about_a_missing_source(name: str) -> str | None:
    """The same, for a word that was taken for a SOURCE and is none."""
    options = options_of(click.get_current_context().command)
    if looks_like_a_count(name):
        if "--limit" in options:
            return f"To give up at that generation, write --limit {name}"
        if "-g" in options:
            return "The SOURCE comes first, and the COUNT last"
        return f"To run a pattern first, use hashlife advance SOURCE {name}"
    if whole_name := _name_with_spaces(name):
        return f"A name with spaces needs quotes: {shlex.quote(whole_name)}"
    if _is_rule(name):
        return f"To choose a rule, write --rule {shlex.quote(name)}"
    if _extension(name) in _PICTURES:
        return "To make a picture, use hashlife render SOURCE -o FILE"
    return None


def _name_with_spaces(first_word: str) -> str | None:
    """The name that begins with this word, if a command has taken it for several SOURCEs."""
    sources = list(click.get_current_context().params.get("sources", ()))
    if first_word not in sources:
        return None
    words = sources[sources.index(first_word) :]
    return " ".join(words[: _words_in_a_name(words)]) or None


def _words_in_a_name(words: Sequence[str]) -> int:
    """How many of the first words make up the name of a pattern, if several do. Otherwise 0."""
    for count in range(min(len(words), _MOST_WORDS_IN_A_NAME), 1, -1):
        name = " ".join(words[:count])
        if all(words[:count]) and (library.text_of(name) or is_file(name)):
            return count
    return 0


def _other_option_name(line: _Line) -> str | None:
    for given in line.unknown_options:
        for name, others in _OTHER_OPTION_NAMES.items():
            if given.name in others.split() and line.has(name):
                return f"The option is called {name}"
    return None


def _extension_as_format(line: _Line) -> str | None:
    given = line.words.value_of("--to")
    if given is None or given in saving.WRITERS:
        return None
    word = given.lower().lstrip(".")
    for name, writer in saving.WRITERS.items():
        if word in (name, writer.extension.lstrip(".")):
            return f"That format is called {name}: --to {name}"
    return None


def _one_dash(line: _Line) -> str | None:
    for given in line.words.options:
        name = "-" + given.tokens[0].partition("=")[0]
        if line.has(name):
            return f"A long option has two dashes: {name}"
    return None


def _no_count_here(line: _Line) -> str | None:
    has_g = any(given.name in ("-g", "--generations") for given in line.words.options)
    if not has_g or line.has("-g"):
        return None
    if line.has("--soups"):
        return "The number of soups goes after --soups, and a limit on generations after --limit"
    if line.has("--limit"):
        return f"{line.name} runs for as long as it needs. To give up sooner, use --limit"
    return "To run a pattern first, use hashlife advance SOURCE COUNT -o FILE"


def _backwards(line: _Line) -> str | None:
    count = line.words.value_of("-g", "--generations") or "".join(line.words.positional[-1:])
    if line.has("-g") and line.takes_a_source and re.match(r"-\d", count):
        return "A pattern runs only forwards. In Python, hashlife.rewind sets spaceships back"
    return None


def _swapped(line: _Line) -> str | None:
    positional = line.words.positional
    if len(positional) < 2 or not line.takes_a_source:
        return None
    first, *others = positional
    counts = list(filter(looks_like_a_count, positional))
    last_is_a_source = counts == [first] or (line.name == "plot" and _is_source(others[-1]))
    if line.has("-g") and len(counts) == 1 and last_is_a_source:
        sources = [word for word in positional if word not in counts]
        return f"The SOURCE comes before the COUNT: {line.retyped([*sources, *counts])}"
    is_new_file = _extension(first) and not is_file(first)
    if line.name == "convert" and is_new_file and library.text_of(others[-1]):
        return f"The SOURCE comes before the DEST: {line.retyped([*others, first])}"
    return None


def _missing_half(line: _Line) -> str | None:
    """Only one of a SOURCE and a COUNT, where both are needed."""
    needs_both = line.takes_a_source and any(each.name == "count" for each in line.command.params)
    words = line.words.positional
    if not needs_both or not words:
        return None
    if len(words) == 1 and looks_like_a_count(words[0]):
        return f"A SOURCE comes before the COUNT, as in {line.retyped(['glider', *words])}"
    are_sources = len(words) == 1 or (line.name == "plot" and all(map(_is_source, words)))
    if not are_sources or any(
        given.name in ("-g", "--generations") for given in line.words.options
    ):
        return None
    return f"Say how many generations to run, as in {line.retyped([*words, '100'])}"


def _percentage(line: _Line) -> str | None:
    density = line.words.value_of("--density") or ""
    match = re.fullmatch(r"(\d{1,3})%|([2-9]|[1-9]\d|100)", density)
    if not match:
        return None
    return f"A density is a fraction of 1: --density {int(match[1] or match[2]) / 100:g}"


def _two_sides(line: _Line) -> str | None:
    sides = line.words.positional
    if line.name == "soup" and len(sides) == 2 and all(map(str.isdecimal, sides)):
        return f"A size is one word: {line.retyped(['x'.join(sides)])}"
    return None


def _spaces(line: _Line) -> str | None:
    """A name or a count that has spaces in it and no quotes around it."""
    positional = line.words.positional
    if line.takes_a_source and (end := _words_in_a_name(positional)):
        name = " ".join(positional[:end])
        return f"A name with spaces needs quotes: {line.retyped([name, *positional[end:]])}"
    sources = positional[: line.takes_a_source]
    pieces = positional[line.takes_a_source :]
    is_one_count = re.fullmatch(r"\d+( \d{3})+|\d+ ?[-+^] ?\d+", " ".join(pieces))
    if line.has("-g") and len(pieces) > 1 and is_one_count:
        return f"A COUNT has no spaces: {line.retyped([*sources, ''.join(pieces)])}"
    return None


def _wrong_kind_of_file(line: _Line) -> str | None:
    """A picture from a command that writes patterns, or the other way round."""
    words = line.words
    file = words.value_of("-o", "--output") or "".join(line.strays[-1:])
    kind = words.value_of("--to") or _extension(file)
    source = words.positional[0] if words.positional and line.takes_a_source else "SOURCE"
    count = line.given_count
    if line.name == "render" and _is_pattern_file(words.value_of("-o", "--output") or ""):
        return f"To write a pattern, use {typed('advance', source, count or '0', '-o', file)}"
    if line.has("--theme") or not line.has("--to") or kind not in _PICTURES + _OTHER_PICTURES:
        return None
    picture = file if _extension(file) in _PICTURES else "picture.png"
    if line.name in ("advance", "convert"):
        arguments = [source, *([count] if count else []), "-o", picture]
        return f"To make a picture, use {typed('render', *arguments)}"
    return f"To make a picture, write the pattern with -o - and pipe it to {_piped(picture)}"


def _unnamed_option(line: _Line) -> str | None:
    """The value of an option, without the option before it."""
    takes_several = any(each.nargs == -1 for each in line.command.params)
    for word in line.strays:
        # Among several SOURCEs, a file is taken for the output only if it comes after the count.
        is_past_the_sources = not takes_several or (
            line.given_count and word == line.words.positional[-1]
        )
        is_output = _extension(word) in _PICTURES or (
            _is_pattern_file(word) and is_past_the_sources
        )
        if is_output and line.has("-o") and not line.words.value_of("-o", "--output"):
            if is_file(word):
                return "It takes one SOURCE at most. A file to write goes after -o"
            return f"A file to write goes after -o: {line.with_option_for(word, '-o')}"
        if word in saving.WRITERS and line.has("--to"):
            return f"A format goes after --to: {line.with_option_for(word, '--to')}"
        if line.name == "find" and library.text_of(word):
            return f"A replacement goes after --replace: {line.with_option_for(word, '--replace')}"
        is_rule = re.fullmatch("[LRNU]{2,}", word) if line.name == "ant" else _is_rule(word)
        if is_rule and line.has("--rule"):
            return f"A rule goes after --rule: {line.with_option_for(word, '--rule')}"
    return None


_Guess = Callable[[_Line], str | None]

_GUESSES_AT_OPTIONS: tuple[_Guess, ...] = (_one_dash, _no_count_here, _other_option_name)
_GUESSES: tuple[_Guess, ...] = (
    _one_dash,
    _extension_as_format,
    _backwards,
    _swapped,
    _spaces,
    _wrong_kind_of_file,
    _unnamed_option,
    _percentage,
    _two_sides,
    _missing_half,
)


def _piped(picture: str) -> str:
    return typed("render", "-", "-o", picture)


def _extension(word: str) -> str:
    return Path(word).suffix.lower().removeprefix(".")


def _is_pattern_file(word: str) -> bool:
    try:
        saving.format_of(Path(word))
    except HashlifeError:
        return False
    return True


def _is_source(word: str) -> bool:
    return is_file(word) or word.endswith("!") or bool(library.text_of(word))


def _is_rule(word: str) -> bool:
    try:
        return parse_rule(word).refusal is None
    except HashlifeError:
        return False
