"""The programs that run as processes: hashlife, its earlier commits, bgolly and lifelib."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.benchmarks.commands import Soup, existing
from tests.benchmarks.harness import Program, Reading, process
from tests.support import PROGRAM
from tests.support.external import BGOLLY, GOLLY

PROJECT = Path(__file__).parents[2]
PEERS = Path(__file__).with_name("peers")
BUILT = PROJECT / "build/benchmarks"
PEER_MEGABYTES = 4000


def hashlife_turn(job, words="", python=sys.executable):
    """`words` are VARIABLE=values, and then options."""
    words = shlex.split(words)
    environment = dict(word.split("=", 1) for word in words if re.match(r"[A-Z_]+=", word))
    command = [python, *job.python_arguments(), *words[len(environment) :]]
    # Bytecode is kept, as it is in an installed package.
    environment["PYTHONDONTWRITEBYTECODE"] = ""
    return process(job, command, job.read, **environment)


def hashlife_with(words):
    return Program(words, lambda job: hashlife_turn(job, words))


def _with_checkpoint(job):
    (job.setting.folder / "run.mc").unlink(missing_ok=True)
    return hashlife_turn(job, "--checkpoint run.mc")


def _with_reports(job):
    return hashlife_turn(job, f"--every {max(job.generations // 16, 1)}")


def _through_dask(job):
    distributed = pytest.importorskip("distributed")
    private = {"host": "127.0.0.1", "dashboard_address": None}
    cluster = distributed.LocalCluster(n_workers=2, threads_per_worker=1, **private)
    job.setting.after_turn.enter_context(cluster)
    return hashlife_turn(job, f"--scheduler {cluster.scheduler_address}")


def _one_period(job):
    if job.period is None:
        pytest.skip("the pattern has not been identified")
    return process(job, [*PROGRAM, "advance", job.path, job.period], lambda _: Reading())


def _import_click(job):
    return process(job, [sys.executable, "-c", "import click"], lambda _: Reading())


HASHLIFE = Program("hashlife", hashlife_turn)
WITH_CHECKPOINT = Program("With a checkpoint", _with_checkpoint)
WITH_REPORTS = Program("With 16 reports", _with_reports)
TWO_DASK_WORKERS = Program("Two Dask workers", _through_dask)
ADVANCING_A_PERIOD = Program("Advancing one period", _one_period)
IMPORTING_CLICK = Program("import click", _import_click)


def commit(revision, words=""):
    """An earlier commit of this project, as a peer."""

    def turn_at(job):
        variable = f"HASHLIFE_PYTHON_{revision.upper()}"
        python = os.environ.get(variable)
        if not (python or job.setting.is_full):
            pytest.skip(f"{variable} is not set, and a commit is built only with --full")
        return hashlife_turn(job, words, os.path.abspath(python or _installed(revision)))

    return Program(f"{revision} {words}".strip(), turn_at)


def _installed(revision):
    """The Python of an environment that has that commit. It is kept for later runs."""
    folder = BUILT / revision
    python = folder / "bin/python"
    if not (folder / "bin/hashlife").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        source = f"git+{PROJECT.as_uri()}@{revision}"
        subprocess.run([python, "-m", "pip", "install", "--quiet", source], check=True)
    return python


def last_population(output):
    return int(re.findall(r"(?m)^(?:[\d,.e+]+: )?([\d,]+)", output)[-1].replace(",", ""))


def read_population(output):
    return Reading(last_population(output))


def bgolly_command(algorithm, generations, megabytes=None):
    if not BGOLLY:
        pytest.skip("bgolly is not installed")
    command = [BGOLLY, "-a", algorithm, "-M", megabytes or PEER_MEGABYTES, "-m", generations]
    if algorithm == "RuleLoader":
        command += ["-s", f"{existing(GOLLY / 'Rules')}/"]
    if algorithm in ("QuickLife", "Larger than Life"):
        command += ["-i", generations or 1]
    return command


def bgolly(algorithm):
    def turn_at(job):
        command = bgolly_command(algorithm, job.generations, job.megabytes)
        return process(job, [*command, *job.output, job.path], read_population)

    return Program(f"bgolly {algorithm}", turn_at)


def bgolly_in_steps(algorithm):
    def turn_at(job):
        command = bgolly_command(algorithm, job.generations)
        return process(job, [*command, "-i", job.every, job.path], read_population)

    return Program(f"bgolly {algorithm}", turn_at)


def _need_lifelib():
    if not find_spec("lifelib"):
        pytest.skip("python-lifelib is not installed")


@cache
def _compile_lifelib(rule):
    code = f"import lifelib; lifelib.load_rules({rule!r})"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def lifelib(name, layers, rule=None):
    """`rule` is in lifelib's spelling. By default it is the soup's, or else Life."""

    def turn_at(job):
        _need_lifelib()
        own_rule = job.source.rule if isinstance(job.source, Soup) else "B3/S23"
        spelling = rule or own_rule.lower().replace("/", "")
        _compile_lifelib(spelling)
        arguments = [layers, job.path, spelling, PEER_MEGABYTES, job.generations]
        command = [sys.executable, PEERS / "lifelib_advance.py", *arguments]
        return process(job, command, read_population)

    return Program(name, turn_at)


@cache
def _built_lifelib_tiles():
    """A program around lifelib's tile engine, which is in python-lifelib's headers only."""
    # lifelib writes a rule's kernel into its own package, so that is done to a copy.
    headers = BUILT / "lifelib"
    package = Path(find_spec("lifelib").origin).parent
    shutil.copytree(package, headers, ignore=shutil.ignore_patterns("*.so"), dirs_exist_ok=True)
    generate = "from lifelib.autocompile import generate_code; generate_code(['b3s23'])"
    subprocess.run([sys.executable, "-c", generate], cwd=BUILT, check=True, capture_output=True)
    built = BUILT / "lifelib_tiles"
    options = ["-O3", "-march=native", "-isystem", headers]
    subprocess.run(["g++", *options, PEERS / "lifelib_tiles.cpp", "-o", built], check=True)
    return built


def _lifelib_tiles(job):
    _need_lifelib()
    return process(job, [_built_lifelib_tiles(), job.path, job.generations], read_population)


LIFELIB_TILES = Program("lifelib tiles", _lifelib_tiles)
