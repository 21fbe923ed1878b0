"""A small job loads only what it needs."""

import subprocess
import sys

import pytest

PROGRAM = """
import atexit, sys
atexit.register(lambda: print(*sys.modules))
from hashlife.cli import main
main()
"""


def modules_loaded_by(*arguments):
    command = [sys.executable, "-c", PROGRAM, *arguments]
    return set(subprocess.check_output(command, text=True).split())


def modules_to_convert(text, folder):
    source = folder / "source"
    source.write_text(text)
    return modules_loaded_by("convert", source, folder / "result.rle")


@pytest.mark.parametrize(
    ("line", "wanted", "unwanted"),
    [
        ("advance glider 4", "engine", {"library", "formats.apgcode", "formats.loading.places"}),
        ("ant 100 --rule LLRR", "ants.rule", {"data.formats.runtime"}),
        ("--help", "cli.commands.search", {"search", "render"}),
    ],
)
def test_what_a_command_does_without(line, wanted, unwanted):
    loaded = modules_loaded_by(*line.split())
    assert f"hashlife.{wanted}" in loaded
    assert not loaded & {f"hashlife.{name}" for name in unwanted}


def test_tidy_rle_needs_no_parser_and_no_engine(tmp_path):
    loaded = modules_to_convert("#N Blinker\nx = 3, y = 1, rule = B3/S23\n3o!\n", tmp_path)
    assert "hashlife.formats.plain_rle" in loaded
    unwanted = {"hashlife.data.formats.runtime", "hashlife.engine", "hashlife.library", "numpy"}
    assert not loaded & unwanted
    assert not loaded & {"hashlife.rules.names", "hashlife.rules.tables"}


def test_parsing_does_not_need_lark(tmp_path):
    loaded = modules_to_convert("x=3,y=1,rule=23/36\n3o!\n", tmp_path)
    assert "hashlife.data.formats.rule_parser" in loaded
    assert "lark" not in loaded


def test_importing_the_package_sets_the_default_memory_limit():
    program = "import sys, hashlife; print('hashlife.support.settings' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True\n"
