"""Runs the examples of each page in an empty folder, and compares what they print with the page.

| Language of a block | Meaning |
| `sh`, `python` | It is run. A page's blocks of one language share their state, and `sh` is first |
| `output` | All that the block before it prints, where `...` stands for any text |
| `console` | Commands that cannot run unattended, such as a server |
| `text` | Anything else |

If an example writes a picture that the page shows, the two must look the same. The pages that
`docs/generate.py` writes must be current, and the examples in their docstrings are run too.
"""

import doctest
import os
import re
import runpy
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import hashlife
from tests.support.external import GOLLY
from tests.support.systems import needs_unix

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(DOCS.rglob("*.md"))]
GENERATED = ["commands.md", "python.md"]

# Every other page must have an example that runs, and these must have none.
PAGES_WITHOUT_EXAMPLES = {
    "CONTRIBUTING.md": "Its commands build and test the project.",
    "architecture.md": "It describes the code.",
    "gui.md": "Its commands start a server.",
    "index.md": "It is the table of contents.",
    "limits.md": "It is only tables.",
    "performance.md": "Its commands are benchmarks, which take too long.",
    "windows.md": "It is about other shells.",
}

RUNNERS = {"sh": ["bash", "-eo", "pipefail"], "python": [sys.executable]}
END_OF_EXAMPLE = "(the end of an example)\n"
PRINT_THE_END = {
    "sh": f"printf '{END_OF_EXAMPLE}'\n",
    "python": f"print({END_OF_EXAMPLE!r}, end='')\n",
}

# A page names Golly's folder as Debian has it, and the test puts this machine's in its place.
GOLLYS_FOLDER = re.compile(r"[/\w]*/golly(?=/Patterns/)")

LARGEST_IMAGE = 200_000  # bytes


@dataclass
class Example:
    language: str
    code: str
    output: str | None = None


def examples_in(text):
    examples = []
    previous_language = None
    for language, body in re.findall(r"(?ms)^ *```(\S*)\n(.*?)^ *```$", text):
        assert language in (*RUNNERS, "output", "console", "text"), f"a block is in {language!r}"
        if language in RUNNERS:
            examples.append(Example(language, body))
        elif language == "output":
            assert previous_language in RUNNERS, f"no example prints this:\n{body}"
            examples[-1].output = body
        previous_language = language
    # The package is installed already. `.ci/run` does that with the README's own command.
    return [example for example in examples if "pip install" not in example.code]


def outputs_of(codes, language, folder):
    """Runs some blocks as one script, and returns what each printed."""
    script = folder / f"example.{language}"
    script.write_text("".join(code + PRINT_THE_END[language] for code in codes), encoding="utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [*RUNNERS[language], script],
        cwd=folder,
        env=os.environ | {"PATH": path, "PYTHONUTF8": "1", "COLUMNS": "100"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split(END_OF_EXAMPLE)[:-1]


def without_trailing_space(text):
    return "\n".join(line.rstrip() for line in text.rstrip().splitlines())


def is_shown_as(printed, shown):
    """Three dots stand for any text. Dots in a longer row, as in a drawing, are only dots."""
    pieces = re.split(r"(?<![.\w])\.\.\.(?![.\w])", without_trailing_space(shown))
    pattern = ".*".join(map(re.escape, pieces))
    return re.fullmatch(pattern, without_trailing_space(printed), re.DOTALL) is not None


def check_examples(examples, folder):
    assert examples, "there is nothing to run"
    for language in RUNNERS:
        chosen = [example for example in examples if example.language == language]
        codes = [GOLLYS_FOLDER.sub(lambda _: str(GOLLY), example.code) for example in chosen]
        for example, printed in zip(chosen, outputs_of(codes, language, folder), strict=True):
            if example.output is not None:
                message = f"{example.code}prints\n{printed}but the page shows\n{example.output}"
                assert is_shown_as(printed, example.output), message


def check_pictures(page, folder):
    for name in re.findall(r"!\[.*\]\((.*)\)", page.read_text(encoding="utf-8")):
        shown = page.parent / name
        made = folder / shown.name
        if made.exists():
            assert look_alike(shown, made), f"{shown} is out of date: replace it with {made}"


def look_alike(first, second):
    """Whether two pictures are alike but for fine detail, such as the shapes of letters."""
    with Image.open(first) as old, Image.open(second) as new:
        # Each release of matplotlib lays a plot out a little differently.
        if old.size != new.size or "Matplotlib" in new.info.get("Software", ""):
            return old.size == new.size
        before, after = (np.asarray(image.convert("L").reduce(4), int) for image in (old, new))
    return abs(before - after).max() < 96


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page.name not in [*PAGES_WITHOUT_EXAMPLES, *GENERATED]],
    ids=lambda page: page.name,
)
@needs_unix("Unix shell, for which the examples are written")
def test_the_examples_print_what_the_page_shows(page, tmp_path):
    text = page.read_text(encoding="utf-8")
    examples = examples_in(text)
    needing_golly = [example for example in examples if GOLLYS_FOLDER.search(example.code)]
    if needing_golly and not GOLLY.is_dir():
        check_examples(examples[: examples.index(needing_golly[0])], tmp_path)
        pytest.skip("HASHLIFE_GOLLY_DIR is not set, so only the first examples were run")
    check_examples(examples, tmp_path)
    check_pictures(page, tmp_path)


def test_every_image_is_small_and_on_some_page():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    for image in (DOCS / "images").iterdir():
        assert f"images/{image.name})" in text
        assert image.stat().st_size <= LARGEST_IMAGE, image.name


@pytest.mark.parametrize("name", PAGES_WITHOUT_EXAMPLES)
def test_no_example_is_passed_over(name):
    (page,) = (page for page in PAGES if page.name == name)
    assert examples_in(page.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize("name", GENERATED)
def test_a_generated_page_is_current(name):
    text_of = runpy.run_path(str(DOCS / "generate.py"))["text_of"]
    committed = (DOCS / "reference" / name).read_text(encoding="utf-8")
    assert committed == text_of(name), "run `python docs/generate.py`"


def test_the_examples_in_docstrings_print_what_they_show():
    text = (DOCS / "reference" / "python.md").read_text(encoding="utf-8")
    sessions = "\n".join(re.findall(r"(?ms)^```pycon\n(.*?)^```$", text))
    test = doctest.DocTestParser().get_doctest(sessions, {"hashlife": hashlife}, "python", None, 0)
    results = doctest.DocTestRunner(verbose=False).run(test)
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Only prose.\n", "nothing to run"),
        ("```bash\necho 1\n```\n", "a block is in 'bash'"),
        ("```output\n1\n```\n", "no example prints this"),
        ("```sh\necho 12\n```\n```output\n1\n```\n", "but the page shows"),
        ("```sh\necho O.O.O\n```\n```output\nO...O\n```\n", "but the page shows"),
        ("```python\nprint(1, 2)\n```\n```output\n1 ... 3\n```\n", "but the page shows"),
        ("```python\nraise KeyError\n```\n", "KeyError"),
    ],
)
@needs_unix("Unix shell, for which the examples are written")
def test_a_faulty_page_fails(tmp_path, text, message):
    with pytest.raises(AssertionError, match=message):
        check_examples(examples_in(text), tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    text = re.sub(r"(?ms)^```.*?^```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
