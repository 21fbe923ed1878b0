"""Runs the `sh` and `python` blocks of each page in order, in an empty folder.

A command that cannot run unattended, such as a server, goes in a `console` block.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.external import GOLLY

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    if not GOLLY.exists():
        text = text.partition("/usr/share/golly")[0]
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)
    return [block for block in found if "pip install" not in block]  # CI has done that


@each_page
def test_the_examples_run(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for language, runner in {"sh": ["bash", "-eo", "pipefail"], "python": [sys.executable]}.items():
        script = tmp_path / f"example.{language}"
        script.write_text("".join(blocks(page, language)), encoding="utf-8")
        done = subprocess.run(
            [*runner, script],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=300,
        )
        assert done.returncode == 0, done.stderr.decode()


@each_page
def test_the_links_lead_somewhere(page):
    text = re.sub(r"(?ms)^```.*?^```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
