"""What the tests share."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.external import BGOLLY, CORPUS

DATA = Path(__file__).parents[1] / "data"

needs_golly = pytest.mark.skipif(not BGOLLY, reason="bgolly is not installed")
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="there is no pattern corpus")

PROGRAM = [sys.executable, "-m", "hashlife"]


def table(path):
    """The rows of a tab-separated file, by default one in tests/data."""
    with (DATA / path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def records(result):
    """What a command printed with --json."""
    return [json.loads(line) for line in result.stdout.splitlines()]


def bgolly(*arguments):
    command = [BGOLLY, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout
