"""Commands that take their count either by position or as an option."""

from __future__ import annotations

import re
from typing import Any

import click

from hashlife.api.loading import is_file
from hashlife.cli.command_line import CommandLine
from hashlife.cli.options import COUNT

_COUNT_OPTIONS = {"generations", "soups"}


class CommandWithCount(click.Command):
    """A command that declares its count in one way, and accepts it in both.

    It has either a last argument called `count`, or an option called `generations` or `soups`. The
    other way is added to its help, and is rewritten as the first before any value is checked.
    """

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        declared = {parameter.name: parameter for parameter in self.params}
        self._is_positional = "count" in declared
        option: click.Parameter
        if self._is_positional:
            option = click.Option(
                ["-g", "--generations"],
                type=COUNT,
                expose_value=False,
                help="Another way to give COUNT.",
            )
            self.params.insert(self.params.index(declared["count"]) + 1, option)
        else:
            (name,) = declared.keys() & _COUNT_OPTIONS
            option = declared[name]
        self._option = option.opts[0]

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return super().collect_usage_pieces(ctx) + ([] if self._is_positional else ["[COUNT]"])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            line = CommandLine.parse(ctx, self, args)
        except click.UsageError:
            return super().parse_args(ctx, args)  # which reports it for this command
        if ctx.resilient_parsing:
            return super().parse_args(ctx, args)  # shell completion must see what was typed
        if line.unknown_options:
            return super().parse_args(ctx, line.unknown_options)  # which refuses the first
        if self._option in line.options and _ends_in_a_count(line):
            message = f"give the count once: either by position or with {self._option}"
            raise click.UsageError(message, ctx)
        line = self._by_position(line) if self._is_positional else self._by_option(line)
        return super().parse_args(ctx, line.arguments())

    def _by_position(self, line: CommandLine) -> CommandLine:
        count = line.value_of(self._option)
        if count is None or (line.source_argument and not line.positional):
            return line
        return line.without(self._option).with_positional([*line.positional, count])

    def _by_option(self, line: CommandLine) -> CommandLine:
        sources = 1 if line.source_argument else 0
        follows_the_source = len(line.positional) == sources + 1
        replaces_the_source = len(line.positional) == 1 and _ends_in_a_count(line)
        if not (follows_the_source or replaces_the_source):
            return line
        *others, count = line.positional
        return line.with_positional(others).with_option(self._option, count)


def _ends_in_a_count(line: CommandLine) -> bool:
    """Whether the last word is a count, and the words before it are sources enough."""
    needed = 1 if line.source_argument and line.source_argument.required else 0
    return len(line.positional) > needed and looks_like_a_count(line.positional[-1])


def looks_like_a_count(word: str) -> bool:
    """Whether a word is surely meant as a count, be it a valid one or not."""
    return re.fullmatch(r"[-+(]*\.?\d[-+*^()\d.,_eE ]*", word) is not None and not is_file(word)
