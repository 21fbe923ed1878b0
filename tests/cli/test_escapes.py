"""No argument can send control characters to the terminal."""

import click
import pytest

from hashlife.cli.group import COMMANDS, program

HOSTILE = "a\x1b]0;title\x07\x9b2J\r"

ARGUMENTS = {
    "advance": ["glider", "1"],
    "ant": ["1"],
    "convert": ["glider", "out.rle"],
    "find": ["glider", "block"],
    "gui": ["no-such-pattern"],
    "patterns": ["glider"],
    "play": ["glider", "-g", "0"],
    "plot": ["glider", "1"],
    "search": ["--soups", "0"],
    "soup": ["4"],
}


def assert_harmless(result):
    assert result.output.replace("\n", "").isprintable(), ascii(result.output)


@pytest.mark.parametrize("argument", [HOSTILE, f"--{HOSTILE}", f"-{HOSTILE[1:]}"])
def test_in_place_of_a_command(cli, argument):
    result = cli(argument)
    assert result.exit_code == 2
    assert_harmless(result)


@pytest.mark.parametrize("name", COMMANDS)
def test_in_every_argument_and_option(cli, name):
    usual = ARGUMENTS.get(name, ["glider"])
    command = program.get_command(click.Context(program), name)
    options = [each.opts[0] for each in command.params if isinstance(each, click.Option)]
    for text in (HOSTILE, f"{HOSTILE}.zzz", f"{HOSTILE}/x.png", f"--{HOSTILE}"):
        assert_harmless(cli(name, *usual, text))
        assert_harmless(cli(name, text, *usual[1:]))
        assert_harmless(cli(name, *usual[:-1], text))
        for option in options:
            assert_harmless(cli(name, *usual, option, text))


def test_the_name_is_shown_with_escapes(cli):
    assert r"a\x1b]0;title\x07" in cli("convert", "glider", f"{HOSTILE}.zzz").stderr


def test_help_without_arguments_keeps_its_lines(cli):
    assert "\nCommands:\n" in cli().output
