"""Identifies every RLE file in LifeWiki's collection, and holds the answers to the files' comments.

    pytest tests/benchmarks/test_lifewiki.py --full [--answers FILE]

HASHLIFE_CORPUS_DIR must hold lifewiki.zip. Answers are added to FILE as they come, so a run can be
resumed. Delete a line to identify that pattern anew. The timeout is of processor time on one
thread, so that the counts do not depend on what else is running.

An answer that differs from a period, a lifespan or a kind in the comments is settled by simulation,
with bgolly. The test fails if one is not confirmed, or if under 99% of the files that state a
period or a lifespan get an answer.
"""

import json
import re
import subprocess
import sys
import time
import zipfile
from collections import Counter
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path

import pytest

import hashlife
from hashlife.analysis.results import Becomes
from hashlife.support import control
from tests.support import needs_corpus
from tests.support.confirming import is_confirmed
from tests.support.external import CORPUS

LEAST_SHARE = 0.99
SECONDS_EACH = 5
TINY_CHOICE = ["acorn", "beehive", "glider", "gosperglidergun", "pulsar"]
NUMBER = r"(\d+(?:,\d{3})*)"
PERIOD = re.compile(rf"\b(?:period[- ](?:of )?|p){NUMBER}\b", re.IGNORECASE)
LIFESPAN = re.compile(
    rf"\b(?:lifespan(?::| of)?|settling time|lasting for|stabili[sz]es (?:after|at)) {NUMBER}",
    re.IGNORECASE,
)
KIND = re.compile(r"\b(still life|oscillator|spaceship|gun|puffer|rake|methuselah)\b")
NOT_PROSE = re.compile(r"\[\[.*?\]\]|\S*(?:www\.|://|\.rle)\S*")
"""Addresses, names of files, and scripts for a viewer."""


def files():
    with zipfile.ZipFile(CORPUS / "lifewiki.zip") as archive:
        for name in sorted(archive.namelist()):
            if name.endswith(".rle"):
                yield Path(name).stem, archive.read(name).decode(errors="replace")


def stated(text):
    """The periods, lifespans and kinds that a file's name line and comments mention."""
    comments = " ".join(re.findall(r"(?m)^#[CcDN] ?(.*?)\s*$", text))
    prose = NOT_PROSE.sub("", comments)
    periods, lifespans = (
        {int(figure.replace(",", "")) for figure in expression.findall(prose)}
        for expression in (PERIOD, LIFESPAN)
    )
    return periods, lifespans, set(KIND.findall(prose.lower()))


def answer_to(text, seconds):
    """What `identify` says, in a form that JSON can hold."""
    began = time.process_time()
    try:
        pattern = hashlife.loads(text)
        began = time.process_time()
        found = asdict(hashlife.identify(pattern, timeout=seconds))
    except hashlife.HashlifeError as error:
        found = {"kind": "unknown"}
        print(error, file=sys.stderr)
    fields = {key: value for key, value in found.items() if value is not None and key != "apgcode"}
    return {"identity": fields, "seconds": round(time.process_time() - began, 3)}


def identity_in(answer):
    fields = dict(answer["identity"])
    if "displacement" in fields:
        fields["displacement"] = tuple(fields["displacement"])
    if "becomes" in fields:
        fields["becomes"] = Becomes(**fields["becomes"])
    return hashlife.Identity(**fields)


def agrees(found, periods, lifespans, kinds):
    """Comments speak of a pattern's parts and products too, so any one mention is enough."""
    wholes = [found, found.becomes] if found.becomes else [found]
    return (
        (not periods or any(whole.period in periods for whole in wholes))
        and (not lifespans or found.lifespan in lifespans)
        and (not kinds or any(whole.kind in kinds for whole in wholes))
    )


def verdict_on(text, found):
    if found.kind == "unknown":
        return "unknown"
    if agrees(found, *stated(text)):
        return "no disagreement"
    try:
        return "confirmed" if is_confirmed(hashlife.loads(text), found) else "NOT CONFIRMED"
    except subprocess.TimeoutExpired:
        return "NOT CONFIRMED"


def report(answers, with_figures):
    """Print the counts, and tell whether they meet the targets."""
    everything = Counter(answer["verdict"] for answer in answers.values())
    stating = Counter(answers[name]["verdict"] for name in with_figures)
    print("| Files | All | That state a period or lifespan |\n|---|---|---|")
    print(f"| in all | {everything.total():,} | {stating.total():,} |")
    for verdict, count in everything.most_common():
        print(f"| {verdict} | {count:,} | {stating[verdict]:,} |")
    print(Counter(answer["identity"]["kind"] for answer in answers.values()))
    unanswered = [name for name in with_figures if answers[name]["verdict"] == "unknown"]
    doubtful = [name for name, answer in answers.items() if answer["verdict"] == "NOT CONFIRMED"]
    print("No answer to a stated figure:", *unanswered)
    print("Not confirmed:", *doubtful)
    return not doubtful and len(unanswered) <= (1 - LEAST_SHARE) * len(with_figures)


@needs_corpus
@pytest.mark.filterwarnings("ignore")
def test_the_answers_hold(is_full, pytestconfig, tmp_path, monkeypatch, capsys):
    hashlife.configure(threads=1, memory="2G")
    monkeypatch.setattr(control, "perf_counter", time.process_time)
    texts = dict(files())
    if not is_full:
        texts = {name: texts[name] for name in TINY_CHOICE}

    path = Path(pytestconfig.getoption("answers") or tmp_path / "answers")
    answers = dict(map(json.loads, path.read_text().splitlines())) if path.exists() else {}
    with path.open("a") as saved:
        for name, text in texts.items():
            if name not in answers:
                answer = answer_to(text, SECONDS_EACH)
                answers[name] = answer | {"verdict": verdict_on(text, identity_in(answer))}
                print(json.dumps([name, answers[name]]), file=saved, flush=True)
    with_figures = [name for name, text in texts.items() if any(stated(text)[:2])]
    assert with_figures
    with capsys.disabled() if is_full else nullcontext():
        assert report(answers, with_figures)
