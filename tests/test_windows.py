"""What only Windows has: its console, its shells, its names for files and its rules on sharing."""

import ctypes
import json
import os
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
import pytest
from PIL import Image

import hashlife
from hashlife.support import files, platform
from tests.support import PROGRAM, reference
from tests.support.systems import WINDOWS
from tests.support.waiting import DEADLINE_SECONDS

pytestmark = pytest.mark.skipif(not WINDOWS, reason="this is not Windows")

GLIDER = "bo$2bo$3o!"
DACL = 4
NAME = "Жизнь-é"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def console():
    from tests.support.console import Console

    with ExitStack() as stack:
        yield lambda *words: stack.enter_context(closing(Console([*PROGRAM, *words])))


def run(*words, **options):
    return subprocess.run(
        [*PROGRAM, *words], capture_output=True, timeout=DEADLINE_SECONDS, **options
    )


def test_a_console_shows_any_letter(console):
    Path("a.rle").write_text(f"#N {NAME}\nx = 3, y = 3\n{GLIDER}", encoding="utf-8")
    shown = console("convert", "a.rle", "-")
    shown.wait_for(f"#N {NAME}")
    assert shown.status() == 0


def test_play_takes_keys_in_a_console(console):
    """Wine's console shows only the last line of a frame, so this reads what is left at the end."""
    shown = console("play", "r-pentomino", "--paused", "--generations", "3")
    shown.wait_for("space pause")
    shown.press(" ")
    shown.wait_for("generation 3")
    shown.wait_for(f"population {len(reference.run(hashlife.load('r-pentomino'), 3))}")
    assert shown.status() == 0


@pytest.mark.skipif(
    WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="a Ctrl-C that is typed in Wine's pseudo-console reaches no handler in Python",
)
def test_a_console_sees_progress_and_its_ctrl_c_spares_the_workers(console):
    shown = console("search", "1e9", "--workers", "2", "--seed", "7", "--checkpoint", "a.json")
    shown.wait_for("/s, best")
    shown.press("\x03")
    shown.wait_for("To go on, run: hashlife search")
    assert shown.status() == 130
    assert "worker" not in shown.text().replace("--workers", "")


def test_a_pipe_gets_utf_8_and_the_line_ends_of_a_file():
    text = f"#N {NAME}\r\nx = 3, y = 3\r\n{GLIDER}\r\n"
    hashlife.loads(text).save(f"{NAME}.rle")
    saved = Path(f"{NAME}.rle").read_bytes()
    assert NAME.encode() in saved
    assert b"\r" not in saved
    assert run("convert", "-", "-", input=text.encode("utf-16")).stdout == saved
    table = run("info", f"{NAME}.rle").stdout
    assert NAME.encode() in table
    assert b"\r" not in table


@pytest.mark.parametrize("command", [["render", GLIDER], ["plot", GLIDER, 8]])
def test_pictures_are_written_under_any_name(cli, command):
    assert cli(*command, "-o", f"{NAME}.png").exit_code == 0
    with Image.open(f"{NAME}.png") as picture:
        assert len(picture.convert("RGB").getcolors(1 << 24)) > 1


def test_the_null_device_is_no_terminal():
    command = [*PROGRAM, "play", "glider", "-g", "1", "--delay", "0"]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_wildcards_are_expanded_and_rle_and_rules_are_left_alone():
    os.mkdir("[old]")
    names = ["a.rle", "b.rle", r"[old]\c.rle"]
    for name in [*names, "d.txt"]:
        Path(name).write_text(GLIDER)
    rule = "B3/S23:K20*,10"
    words = "*.rle", r"[old]\?.rle", "o$$o!", "o$o!", "*.mc"
    done = run("info", *words, "--rule", rule, "--json", env=os.environ | {"o": "9o"})
    *rows, missing = map(json.loads, done.stdout.splitlines())
    assert [row["source"] for row in rows] == [*names, "o$$o!", "o$o!"]
    assert {row["rule"] for row in rows} == {rule}
    assert "no such file" in missing["error"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("nul.rle", "the name NUL"),
        ("Aux.rle.gz", "the name AUX"),
        ("com1 .rle", "the name COM1"),
        ("B3S23:T20,20.rle", "':'"),
        ("what?.rle", "'?'"),
        ("a.rle.", "a dot or a space"),
    ],
)
def test_a_name_that_windows_would_take_for_another_is_refused(cli, name, reason):
    with pytest.raises(hashlife.FileError) as caught:
        hashlife.load(GLIDER).save(name, "rle")
    assert reason in str(caught.value)
    assert reason in cli("advance", GLIDER, 4, "-o", name, "--to", "rle").stderr
    assert os.listdir() == []


def test_names_that_only_look_reserved_are_written(cli):
    for name in ("null.rle", "conway.rle", "com10.rle", "NUL"):
        assert cli("convert", GLIDER, name, "--to", "rle").exit_code == 0
    assert sorted(os.listdir()) == ["com10.rle", "conway.rle", "null.rle"]


def test_a_save_waits_for_a_reader_to_close_the_file():
    Path("a").write_bytes(b"old")
    with open("a") as reader:
        threading.Timer(0.2, reader.close).start()
        files.write_file(Path("a"), b"new")
    assert [path.read_bytes() for path in Path().iterdir()] == [b"new"]


def test_a_file_that_stays_open_is_left_whole(monkeypatch):
    monkeypatch.setattr(platform, "_RENAMING_SECONDS", 0.05)
    Path("a").write_bytes(b"old")
    with open("a"), pytest.raises(hashlife.FileError, match="another program has it open"):
        files.write_file(Path("a"), b"new")
    assert [path.read_bytes() for path in Path().iterdir()] == [b"old"]


def access_list(name):
    """Who may use a file, in Windows' own notation."""
    windows = ctypes.windll.advapi32
    security = ctypes.create_string_buffer(4096)
    assert windows.GetFileSecurityW(name, DACL, security, 4096, ctypes.byref(ctypes.c_uint32()))
    text = ctypes.c_wchar_p()
    to_text = windows.ConvertSecurityDescriptorToStringSecurityDescriptorW
    assert to_text(security, 1, DACL, ctypes.byref(text), None)
    return text.value


def test_a_file_that_is_replaced_keeps_its_access_list():
    windows = ctypes.windll.advapi32
    Path("a").write_bytes(b"old")
    usual = access_list("a")
    everyone = ctypes.c_void_p()
    from_text = windows.ConvertStringSecurityDescriptorToSecurityDescriptorW
    assert from_text("D:P(A;;FA;;;WD)", 1, ctypes.byref(everyone), None)
    assert windows.SetFileSecurityW("a", DACL, everyone)
    chosen = access_list("a")
    files.write_file(Path("a"), b"new")
    assert access_list("a") == chosen != usual


def test_memory_is_what_windows_reports():
    assert platform.memory() == psutil.virtual_memory().total
    before = psutil.Process().memory_info().peak_wset
    assert 0 < before <= platform.peak_memory() <= psutil.Process().memory_info().peak_wset


def test_cmd_reads_back_the_words_of_a_command(monkeypatch):
    monkeypatch.setenv("PROMPT", "$P$G")
    words = ["2^40", GLIDER, "a b&c.rle", "-1,2", r"C:\a b\c", "out\\", "%OS%", "", "it's", NAME]
    Path("echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    line = " ".join(map(platform.shell_word, [sys.executable, "echo.py", *words]))
    assert json.loads(subprocess.check_output(line, shell=True)) == words


@pytest.mark.parametrize(
    ("word", "spelling"),
    [
        ("--every", "--every"),
        ("2^40", '"2^40"'),
        ("-1,2", '"-1,2"'),
        ("g{generation}.mc", '"g{generation}.mc"'),
        (GLIDER, f"'{GLIDER}'"),
        ("it's $5.rle", "'it''s $5.rle'"),
    ],
)
def test_words_for_powershell(monkeypatch, word, spelling):
    monkeypatch.delenv("PROMPT", raising=False)
    assert platform.shell_word(word) == spelling
