"""What the tests share."""

import csv
import functools
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.external import BGOLLY, CORPUS, GOLLY

PROJECT = Path(__file__).parents[2]
DATA = Path(__file__).parents[1] / "data"

needs_golly = pytest.mark.skipif(not BGOLLY, reason="bgolly is not installed")
needs_golly_files = pytest.mark.skipif(not GOLLY.is_dir(), reason="HASHLIFE_GOLLY_DIR is not set")
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="HASHLIFE_CORPUS_DIR is not set")

PROGRAM = [sys.executable, "-m", "hashlife"]


def in_a_new_process(test):
    """Runs a test where no pattern of another test counts against its memory limit."""
    script = f"from {test.__module__} import {test.__name__} as test; test.__wrapped__()"

    @functools.wraps(test)
    def run():
        subprocess.run([sys.executable, "-W", "error", "-c", script], cwd=PROJECT, check=True)

    return run


def table(path):
    """The rows of a tab-separated file, by default one in tests/data."""
    with (DATA / path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def records(result):
    """What a command printed with --json."""
    return [json.loads(line) for line in result.stdout.splitlines()]


def saved_soups(checkpoint):
    """How many soups a search has saved so far."""
    return json.loads(checkpoint.read_text())["tally"]["soups"] if checkpoint.exists() else 0


def bgolly(*arguments):
    command = [BGOLLY, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout
