"""A command line as a value, which can be looked at, changed and written out again.

A command gets its arguments from click, converted and checked. Three jobs need them as they were
typed instead: taking a count in either of two ways, hinting at what a refused line meant, and
printing the command that goes on with a stopped job. For these, click parses the line for a copy
of the command that has the same options and checks nothing.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import click
from click.core import ParameterSource

from hashlife.cli.options import ARGUMENTS
from hashlife.support import platform

_SOURCE_ARGUMENTS = ("source", "sources", "names")


class CommandLine(NamedTuple):
    """A command and its arguments, as text and in the order in which they were typed."""

    command: click.Command
    positional: list[str]
    options: dict[str, tuple[str, ...]]
    """The values of each option that was given, under its first spelling. A flag has none."""
    unknown_options: list[str]

    @staticmethod
    def parse(ctx: click.Context, command: click.Command, args: list[str]) -> CommandLine:
        """Raises click's UsageError if an option lacks its value, or a flag has one."""
        # Copying only the options that are mentioned keeps this out of a small job's time.
        unchecked = {
            option.name: _unchecked(option)
            for option in command.get_params(ctx)
            if isinstance(option, click.Option)
            and any(word.startswith((*option.opts, *option.secondary_opts)) for word in args)
        }
        everything_else = click.Argument(["positional"], nargs=-1)
        copy = click.Command(None, params=[*unchecked.values(), everything_else])
        parsed = copy.make_context(
            None, list(args), ignore_unknown_options=True, help_option_names=[]
        )
        options: dict[str, tuple[str, ...]] = {}
        for name, value in parsed.params.items():
            is_given = parsed.get_parameter_source(name) is ParameterSource.COMMANDLINE
            if is_given and name in unchecked:
                option = unchecked[name]
                spellings = option.opts if value else option.secondary_opts
                options[spellings[0]] = () if option.is_flag else value
        words = parsed.params["positional"]
        unknown = _unknown_options(words, args)
        return CommandLine(
            command, [word for word in words if word not in unknown], options, unknown
        )

    @staticmethod
    def running() -> CommandLine:
        """The line of the command that is running."""
        ctx = click.get_current_context()
        words = ctx.meta[ARGUMENTS]
        return CommandLine.parse(ctx, ctx.command, words[words.index(ctx.info_name) + 1 :])

    @property
    def name(self) -> str:
        return self.command.name or ""

    @property
    def source_argument(self) -> click.Parameter | None:
        """The command's SOURCE or SOURCE..., if it has one."""
        return next((each for each in self.command.params if each.name in _SOURCE_ARGUMENTS), None)

    def accepts(self, option: str) -> bool:
        """Whether the command has an option with this spelling."""
        return any(option in (*each.opts, *each.secondary_opts) for each in self.command.params)

    def value_of(self, option: str) -> str | None:
        """The last value given for an option, which is the one that counts."""
        values = self.options.get(option)
        return values[-1] if values else None

    def with_positional(self, words: Sequence[str]) -> CommandLine:
        return self._replace(positional=list(words))

    def with_option(self, option: str, value: str) -> CommandLine:
        return self._replace(options=self.without(option).options | {option: (value,)})

    def without(self, *options: str) -> CommandLine:
        kept = {name: values for name, values in self.options.items() if name not in options}
        return self._replace(options=kept)

    def arguments(self) -> list[str]:
        """The words that follow the command's name."""
        options = []
        for name, values in self.options.items():
            options += [word for value in values for word in (name, value)] or [name]
        if any(word.startswith("-") and word != "-" for word in self.positional):
            return [*options, "--", *self.positional]
        return [*self.positional, *options]


def _unchecked(option: click.Option) -> click.Option:
    """An option with the same spellings, which keeps whatever it is given as text."""
    assert option.name
    if option.secondary_opts:
        return click.Option([option.name, f"{option.opts[0]}/{option.secondary_opts[0]}"])
    is_flag = option.is_flag
    return click.Option([option.name, *option.opts], is_flag=is_flag or None, multiple=not is_flag)


def _unknown_options(left_over: Sequence[str], args: list[str]) -> list[str]:
    """Those of the words that click has left over which were meant as options.

    "-5" is a bad count, and not a bad option. A word that was never typed is what remains of one
    such as "-region", from which click may have taken "-g ion".
    """
    typed = set(args)
    after_dashes = set(args[args.index("--") :] if "--" in args else ())
    return [
        word
        for word in left_over
        if word not in typed or (re.match(r"-[^\d.]", word) and word not in after_dashes)
    ]


def for_a_shell(*words: str) -> str:
    """`hashlife` and these words, as one line that can be pasted into a shell."""
    return " ".join(["hashlife", *map(platform.shell_word, words)])
