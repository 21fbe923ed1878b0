"""Starts, uses and ends teams of threads again and again, to find a lost wake-up.

Run it as `python tests/engine/stress.py ROUNDS`. A round that hangs ends it with a traceback.
"""

import faulthandler
import sys

import hashlife
from hashlife import _native

SECONDS_FOR_A_ROUND = 60
JOBS = [
    ("hashlife", hashlife.soup(300, seed=4), 2048),
    ("tiles", hashlife.soup(900, seed=4), 480),
    ("auto", hashlife.soup(1280, seed=4, rule="B3/S23:T1280,1280"), 200),
]


def results(threads):
    for engine, start, count in JOBS:
        _native.forget_results()
        hashlife.configure(engine=engine, threads=threads)
        yield start.advance(count)


def main(rounds):
    expected = list(results(threads=1))
    for number in range(rounds):
        faulthandler.dump_traceback_later(SECONDS_FOR_A_ROUND, exit=True)
        assert list(results(threads=2 + number % 7)) == expected
    print(f"{rounds} rounds gave the cells that one thread does")


if __name__ == "__main__":
    main(int(sys.argv[1]))
