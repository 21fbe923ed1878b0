"""What only a real process shows: signals, terminals, pipes and start-up."""

import os
import re
import signal
import subprocess
import sys

import hashlife
from tests.support import PROGRAM
from tests.support.systems import needs_pty
from tests.support.waiting import read_until

ENDLESS = [*PROGRAM, "advance", "acorn", "2^40", "--rule", "B234/S1"]


@needs_pty
def test_a_terminal_sees_progress_and_ctrl_c_exits_with_130():
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    with subprocess.Popen(
        ENDLESS, stdout=subprocess.PIPE, stderr=theirs, env=environment
    ) as process:
        os.close(theirs)
        try:
            shown = read_until(ours, lambda shown: b" left" in shown)
            assert re.search(rb"0%, generation [\d,]+ of 2\^40.0", shown)
            process.send_signal(signal.SIGINT)
            advice = read_until(ours, lambda shown: b"--checkpoint" in shown)
            assert re.search(rb"holds generation [1-9][\d,]* of 1,099,511,627,776", advice)
            assert process.wait(60) == 130
            assert process.stdout.read() == b""
        finally:
            process.kill()
            os.close(ours)


def test_json_has_integers_in_full():
    output = subprocess.check_output([*PROGRAM, "advance", "glider", "1e5000", "--json"], text=True)
    assert f'"generation": 1{"0" * 5000},' in output


def test_a_closed_pipe_is_not_an_error_to_show():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, "info", "acorn"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_version():
    assert hashlife.__version__ in subprocess.check_output([*PROGRAM, "--version"], text=True)


def test_shell_completion():
    request = {
        "_HASHLIFE_COMPLETE": "bash_complete",
        "COMP_WORDS": "hashlife adv",
        "COMP_CWORD": "1",
    }
    assert (
        subprocess.check_output(PROGRAM, env=os.environ | request, text=True) == "plain,advance\n"
    )


def test_a_small_job_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], "advance", "glider", "4"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "rich", "charset_normalizer"}
