"""A small job loads only what it needs."""

import subprocess
import sys

PROGRAM = """
import atexit, sys
atexit.register(lambda: print(*sys.modules))
from hashlife.cli import main
main()
"""


def modules_to_convert(text, folder):
    source = folder / "source"
    source.write_text(text)
    command = [sys.executable, "-c", PROGRAM, "convert", source, folder / "result.rle"]
    return set(subprocess.check_output(command, text=True).split())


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
