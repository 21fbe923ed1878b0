"""A command line that is parsed and written out again means what it did."""

import shlex

import click
import pytest

from hashlife.cli.command_line import CommandLine
from hashlife.cli.group import program


def parsed(text):
    name, *arguments = shlex.split(text)
    context = click.Context(program)
    return CommandLine.parse(context, program.get_command(context, name), arguments)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("advance --json acorn --output=x.rle 5", "acorn 5 --json -o x.rle"),
        ("advance acorn 5 --region -1,-1,2,2 -o -", "acorn 5 --region -1,-1,2,2 -o -"),
        ("advance acorn 5 --markings --no-markings", "acorn 5 --no-markings"),
        ("advance acorn 5 -o ''", "acorn 5 -o ''"),
        ("advance --json -- -g 5", "--json -- -g 5"),
        ("ant --ant 0,0,N 5 --ant -3,0,S", "5 --ant 0,0,N --ant -3,0,S"),
    ],
)
def test_written_out_again(typed, written):
    assert parsed(typed).arguments() == shlex.split(written)


def test_an_unknown_option_is_not_an_argument_but_a_negative_count_is():
    line = parsed("advance acorn -5 --xyzzy -q")
    assert (line.positional, line.unknown_options) == (["acorn", "-5"], ["--xyzzy", "-q"])
