"""Guesses what was meant by a command's arguments.

Each guess is a function that knows one usual mistake. It returns a sentence, with the corrected
command where there is one, or None if the line does not have that mistake.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

import click

from hashlife.api.loading import is_file
from hashlife.cli.command_line import CommandLine
from hashlife.cli.counts import looks_like_a_count
from hashlife.cli.hints.guessing import (
    extension_of,
    is_pattern_file,
    is_rule,
    is_source,
    suggestion,
    words_in_a_name,
)
from hashlife.cli.options import PICTURE_FORMATS
from hashlife.formats import table
from hashlife.formats.loading import built_in

_OTHER_OPTION_NAMES = {
    "-g": "-n --count --gen --gens --generation --steps",
    "-o": "--out --file --save",
    "--rule": "-r --rulestring",
    "--to": "-f --format",
}
"""What other programs call each option."""

_OTHER_PICTURES = ("jpg", "jpeg", "bmp", "webp", "pdf", "mp4")


def hint(ctx: click.Context, command: click.Command, args: list[str]) -> str | None:
    """The first guess that fits the words which followed a command's name."""
    if dashes := _one_dash(command, args):
        return dashes
    line = _parsed(ctx, command, args) or _parsed(ctx, command, args[:-1])
    if line is None:
        return None
    if line.unknown_options:
        # Nobody can tell whether an unknown option takes a value, nor so what the other words are.
        return _no_count_here(line) or _other_option_name(line)
    guesses = (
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
    return next(filter(None, (guess(line) for guess in guesses)), None)


def _one_dash(command: click.Command, args: list[str]) -> str | None:
    """This looks at the words themselves, since click reads "-output" as "-o utput"."""
    spellings = {name for each in command.params for name in each.opts + each.secondary_opts}
    for word in takewhile(lambda word: word != "--", args):
        name = "-" + word.partition("=")[0]
        if name.startswith("--") and name in spellings:
            return f"A long option has two dashes: {name}"
    return None


def _other_option_name(line: CommandLine) -> str | None:
    for given in _unknown_names(line):
        for name, others in _OTHER_OPTION_NAMES.items():
            if given in others.split() and line.accepts(name):
                return f"The option is called {name}"
    return None


def _extension_as_format(line: CommandLine) -> str | None:
    given = line.value_of("--to")
    if given is None or given in table.WRITERS:
        return None
    word = given.lower().lstrip(".")
    for name, writer in table.WRITERS.items():
        if word in (name, writer.extension.lstrip(".")):
            return f"That format is called {name}: --to {name}"
    return None


def _no_count_here(line: CommandLine) -> str | None:
    if not {"-g", "--generations"} & set(_unknown_names(line)):
        return None
    if line.accepts("--soups"):
        return "The number of soups goes after --soups, and a limit on generations after --limit"
    if line.accepts("--limit"):
        return f"{line.name} runs for as long as it needs. To give up sooner, use --limit"
    return "To run a pattern first, use hashlife advance SOURCE COUNT -o FILE"


def _backwards(line: CommandLine) -> str | None:
    count = line.value_of("-g") or "".join(line.positional[-1:])
    if line.accepts("-g") and line.source_argument and re.match(r"-\d", count):
        return "A pattern runs only forwards. In Python, hashlife.rewind sets spaceships back"
    return None


def _swapped(line: CommandLine) -> str | None:
    positional = line.positional
    if len(positional) < 2 or not line.source_argument:
        return None
    first, *others = positional
    counts = list(filter(looks_like_a_count, positional))
    last_is_a_source = counts == [first] or (line.name == "plot" and is_source(others[-1]))
    if line.accepts("-g") and len(counts) == 1 and last_is_a_source:
        sources = [word for word in positional if word not in counts]
        return f"The SOURCE comes before the COUNT: {_retyped(line, [*sources, *counts])}"
    is_new_file = extension_of(first) and not is_file(first)
    if line.name == "convert" and is_new_file and built_in.text_of(others[-1]):
        return f"The SOURCE comes before the DEST: {_retyped(line, [*others, first])}"
    return None


def _missing_half(line: CommandLine) -> str | None:
    """Only one of a SOURCE and a COUNT, where both are needed."""
    needs_both = line.source_argument and any(each.name == "count" for each in line.command.params)
    words = line.positional
    if not needs_both or not words:
        return None
    if len(words) == 1 and looks_like_a_count(words[0]):
        return f"A SOURCE comes before the COUNT, as in {_retyped(line, ['glider', *words])}"
    are_sources = len(words) == 1 or (line.name == "plot" and all(map(is_source, words)))
    if not are_sources or "-g" in line.options:
        return None
    return f"Say how many generations to run, as in {_retyped(line, [*words, '100'])}"


def _percentage(line: CommandLine) -> str | None:
    density = line.value_of("--density") or ""
    match = re.fullmatch(r"(\d{1,3})%|([2-9]|[1-9]\d|100)", density)
    if not match:
        return None
    return f"A density is a fraction of 1: --density {int(match[1] or match[2]) / 100:g}"


def _two_sides(line: CommandLine) -> str | None:
    sides = line.positional
    if line.name == "soup" and len(sides) == 2 and all(map(str.isdecimal, sides)):
        return f"A size is one word: {_retyped(line, ['x'.join(sides)])}"
    return None


def _spaces(line: CommandLine) -> str | None:
    """A name or a count that has spaces in it and no quotes around it."""
    positional = line.positional
    if line.source_argument and (end := words_in_a_name(positional)):
        name = " ".join(positional[:end])
        return f"A name with spaces needs quotes: {_retyped(line, [name, *positional[end:]])}"
    sources = positional[:1] if line.source_argument else []
    pieces = positional[len(sources) :]
    is_one_count = re.fullmatch(r"\d+( \d{3})+|\d+ ?[-+^] ?\d+", " ".join(pieces))
    if line.accepts("-g") and len(pieces) > 1 and is_one_count:
        return f"A COUNT has no spaces: {_retyped(line, [*sources, ''.join(pieces)])}"
    return None


def _wrong_kind_of_file(line: CommandLine) -> str | None:
    """A picture from a command that writes patterns, or the other way round."""
    file = line.value_of("-o") or "".join(_strays(line)[-1:])
    kind = line.value_of("--to") or extension_of(file)
    source = line.positional[0] if line.positional and line.source_argument else "SOURCE"
    count = _count_in(line)
    if line.name == "render" and is_pattern_file(line.value_of("-o") or ""):
        return f"To write a pattern, use {suggestion('advance', source, count or '0', '-o', file)}"
    writes_only_patterns = line.accepts("--to") and not line.accepts("--theme")
    if not writes_only_patterns or kind not in PICTURE_FORMATS + _OTHER_PICTURES:
        return None
    picture = file if extension_of(file) in PICTURE_FORMATS else "picture.png"
    if line.name in ("advance", "convert"):
        arguments = [source, *([count] if count else []), "-o", picture]
        return f"To make a picture, use {suggestion('render', *arguments)}"
    piped = suggestion("render", "-", "-o", picture)
    return f"To make a picture, write the pattern with -o - and pipe it to {piped}"


def _unnamed_option(line: CommandLine) -> str | None:
    """The value of an option, without the option before it."""
    takes_several = any(each.nargs == -1 for each in line.command.params)
    for word in _strays(line):
        # Among several SOURCEs, a file is taken for the output only if it comes after the count.
        is_past_the_sources = not takes_several or (_count_in(line) and word == line.positional[-1])
        is_output = extension_of(word) in PICTURE_FORMATS or (
            is_pattern_file(word) and is_past_the_sources
        )
        if is_output and line.accepts("-o") and not line.value_of("-o"):
            if is_file(word):
                return "It takes one SOURCE at most. A file to write goes after -o"
            return f"A file to write goes after -o: {_with_option_for(line, word, '-o')}"
        if word in table.WRITERS and line.accepts("--to"):
            return f"A format goes after --to: {_with_option_for(line, word, '--to')}"
        if line.name == "find" and built_in.text_of(word):
            return (
                f"A replacement goes after --replace: {_with_option_for(line, word, '--replace')}"
            )
        may_be_a_rule = re.fullmatch("[LRNU]{2,}", word) if line.name == "ant" else is_rule(word)
        if may_be_a_rule and line.accepts("--rule"):
            return f"A rule goes after --rule: {_with_option_for(line, word, '--rule')}"
    return None


def _parsed(ctx: click.Context, command: click.Command, args: list[str]) -> CommandLine | None:
    """None if click cannot sort the words, as when the last is an option that needs a value."""
    try:
        return CommandLine.parse(ctx, command, args)
    except click.UsageError:
        return None


def _unknown_names(line: CommandLine) -> list[str]:
    """The unknown options, without any values that were joined to them."""
    return [
        word.partition("=")[0] if word.startswith("--") else word[:2]
        for word in line.unknown_options
    ]


def _count_in(line: CommandLine) -> str | None:
    """The count, whichever way it was given."""
    after_the_source = line.positional[1:] if line.source_argument else line.positional
    return line.value_of("-g") or next(filter(looks_like_a_count, after_the_source), None)


def _strays(line: CommandLine) -> list[str]:
    """The positional words that are not counts, after those that must be patterns."""
    patterns = 2 if line.name == "find" else int(line.source_argument is not None)
    return [word for word in line.positional[patterns:] if not looks_like_a_count(word)]


def _retyped(line: CommandLine, positional: Sequence[str]) -> str:
    return suggestion(line.name, *line.with_positional(positional).arguments())


def _with_option_for(line: CommandLine, word: str, option: str) -> str:
    """The line with a positional word made the value of an option."""
    others = [each for each in line.positional if each != word]
    if line.name == "ant" and not _count_in(line):
        others.append("100")
    return _retyped(line.with_option(option, word), others)
