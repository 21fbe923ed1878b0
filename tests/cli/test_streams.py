"""Standard streams that are closed, full, slow, or named as files."""

import os
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

import hashlife
from tests.support import PROGRAM
from tests.support.systems import needs_unix
from tests.support.waiting import DEADLINE_SECONDS

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc or /dev/full")

needs_closing = needs_unix("shell that closes a standard stream")
needs_descriptors = needs_unix("names for descriptors")

ENDLESS_RULE = "--rule B45678/S2345"
"""A soup under this rule stays small and chaotic, so that a long run never ends."""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shell(line, **options):
    """Runs the program with the rest of a shell's command line."""
    command = ["sh", "-c", f'exec "$@" {line}', "sh", *PROGRAM]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=DEADLINE_SECONDS, **options
    )


@pytest.mark.parametrize(
    "line",
    [
        "--help",
        "advance glider 4 -o -",
        "ant 100 -o -",
        "convert glider -",
        "convert glider /dev/stdout --to rle",
        "identify glider --json",
        "info glider --json",
        "lifespan glider --json",
        "patterns",
        "play glider -g 0",
        "plot glider 9 -o -",
        "render pulsar",
        "search --soups 0 --json",
        "soup 100 --seed 1 -o -",
    ],
)
@needs_unix("limit on the size of a file")
def test_a_short_write_is_an_error(line):
    import resource

    done = shell(
        f"{line} > out",
        env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)),
    )
    assert done.returncode == 1
    assert done.stderr.splitlines()[0].endswith(": cannot write: File too large")
    assert os.listdir() == ["out"]


@pytest.mark.skipif(not hasattr(os, "set_blocking"), reason="needs Python 3.12 on Windows")
def test_a_pipe_that_does_not_block_gets_everything():
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    command = [*PROGRAM, "soup", "1000", "--seed", "1", "-o", "-"]
    with subprocess.Popen(command, stdout=writer) as process:
        os.close(writer)
        with open(reader, "rb") as pipe:
            received = pipe.read()
    assert process.returncode == 0
    assert received.decode() == hashlife.soup(1000, seed=1).dumps()


@pytest.mark.parametrize(
    "line",
    [
        "--version",
        "info glider",
        "play glider",
        f"advance soup.rle 2^60 {ENDLESS_RULE}",
        f"advance soup.rle 2^60 {ENDLESS_RULE} -o -",
        f"lifespan soup.rle --limit 2^60 {ENDLESS_RULE}",
        f"plot soup.rle 2^60 {ENDLESS_RULE}",
        f"render soup.rle -g 2^60 {ENDLESS_RULE}",
        "search --soups 1e12",
    ],
)
@needs_closing
def test_a_closed_output_is_an_error_before_any_run(line):
    hashlife.soup(100, seed=1).save("soup.rle")
    done = shell(f"{line} >&-")
    message = "<stdout>: cannot write: it is not open for writing\n"
    assert (done.returncode, done.stderr) == (1, message)


@needs_closing
def test_a_closed_input_is_an_error():
    done = shell("info - <&-")
    assert (done.returncode, done.stderr) == (1, "-: <stdin>: cannot read: Bad file descriptor\n")


@pytest.fixture
def too_wide():
    """A file that is read with a warning, since two of its seven cells are off its board."""
    Path("wide.rle").write_text("x = 7, y = 1, rule = B3/S23:P5,3\n7o!\n")
    return "wide.rle"


@needs_closing
def test_closed_streams_do_not_matter_to_a_command_that_can_do_without(too_wide):
    assert shell(f"convert {too_wide} a.rle <&- >&- 2>&-").returncode == 0
    assert hashlife.load("a.rle").population == 5
    done = shell("search --soups 3 --json <&- 2>&-")
    assert done.returncode == 0
    assert done.stdout.startswith('{"soups": 3,')


@needs_linux
def test_a_warning_that_cannot_be_written_costs_the_status_but_not_the_result(too_wide):
    assert shell(f"convert {too_wide} a.rle 2>/dev/full").returncode == 1
    assert hashlife.load("a.rle").population == 5


@needs_linux
def test_a_search_whose_result_cannot_be_printed_saves_it():
    done = shell("search --soups 3 --seed 1 >/dev/full")
    assert done.returncode == 1
    assert "saved the result as hashlife-result.json" in done.stderr
    printed = shell("search --soups 3 --seed 1 --json").stdout
    assert Path("hashlife-result.json").read_text() == printed


@pytest.mark.parametrize(
    ("name", "descriptor"),
    [
        ("/dev/stdout", 1),
        ("/dev/stderr", 2),
        ("/dev/fd/7", 7),
        ("link", 1),
        pytest.param("/proc/self/fd/7", 7, marks=needs_linux),
        pytest.param("/proc/$$/fd/1", 1, marks=needs_linux),
    ],
)
@needs_descriptors
def test_the_name_of_a_descriptor_adds_to_the_file_behind_it(name, descriptor):
    Path("link").symlink_to("/dev/stdout")
    Path("log").write_text("precious\n")
    assert shell(f"convert glider {name} --to rle {descriptor}>>log").returncode == 0
    assert Path("log").read_text() == "precious\n" + hashlife.load("glider").dumps()


@needs_linux
def test_a_descriptor_of_another_process_is_added_to_as_well():
    Path("log").write_text("precious\n")
    with Path("log").open("a") as log:
        name = f"/proc/{os.getpid()}/fd/{log.fileno()}"
        assert shell(f"convert glider {name} --to rle").returncode == 0
    assert Path("log").read_text() == "precious\n" + hashlife.load("glider").dumps()


@needs_descriptors
def test_a_descriptor_for_reading_is_not_written():
    Path("log").write_text("precious\n")
    done = shell("convert glider /dev/stdin --to rle <log")
    assert done.stderr == "/dev/stdin: cannot write: it is not open for writing\n"
    assert Path("log").read_text() == "precious\n"


@needs_descriptors
def test_saving_to_standard_output_keeps_its_place_among_what_is_printed():
    script = "import hashlife; print(1); hashlife.load('o!').save('/dev/stdout', 'rle'); print(2)"
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run([sys.executable, "-c", script], stdout=PIPE, text=True, env=environment)
    assert done.stdout == f"1\n{hashlife.load('o!').dumps()}2\n"
