"""Runs the main jobs on an installed hashlife, in an empty folder, and checks their answers.

It needs none of the tests' libraries, so it also shows that the package declares what it uses.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

import hashlife


def run(*arguments):
    print("hashlife", *arguments, flush=True)
    command = [sys.executable, "-m", "hashlife", *arguments]
    return subprocess.check_output(command, cwd=folder, stdin=subprocess.DEVNULL)


def answer(*arguments):
    return json.loads(run(*arguments, "--json"))


assert not Path(hashlife.__file__).is_relative_to(Path(__file__).resolve().parents[1] / "src")

with tempfile.TemporaryDirectory() as folder:
    gun = answer("advance", "gosper-glider-gun", "2^100")
    assert gun["population"] == 211275100038038233582783867604

    run("advance", "acorn", "1e6", "-o", "ash.rle")
    run("convert", "ash.rle", "ash.mc")
    assert answer("info", "ash.mc")["population"] == 633

    assert answer("lifespan", "acorn")["lifespan"] == 5206
    assert answer("ant", "1e18")["highway"]["period"] == 104

    search = answer("search", "--soups", "200", "--seed", "1", "--workers", "2")
    assert search["census"]["xs4_33"] == 1611

    run("render", "acorn", "-g", "100", "--caption", "-o", "acorn.png")
    with Image.open(Path(folder, "acorn.png")) as picture:
        assert len(picture.convert("RGB").getcolors(2**24)) > 1

print("hashlife", hashlife.__version__, "gave the right answers.")
