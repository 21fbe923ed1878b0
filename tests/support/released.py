"""One of everything that users can pickle, and how it is made.

Each folder of tests/data/released has what one release wrote, and is never written again, since it
stands for what users have on their disks. When a pickle's version changes, add a folder:

    python tests/support/released.py tests/data/released/named-NUMBER
"""

import pickle
import sys
from pathlib import Path

import hashlife
from hashlife import Ant, ages, draw, load, trail
from hashlife.support.errors import CallbackError

ERROR_CLASSES = [
    "ArgumentError",
    "FileError",
    "HashlifeError",
    "HashlifeWarning",
    "LimitError",
    "MemoryLimitError",
    "RuleError",
]


def parse_error():
    try:
        hashlife.loads("x = 3, y = 1\n0o!")
    except hashlife.ParseError as error:
        return error
    raise AssertionError("a count of 0 must be refused")


def last_status():
    seen = []
    hashlife.search_soups(20, seed=1, workers=1, progress=seen.append)
    return seen[-1]


def two_ants():
    return Ant("RLR", ants=[(0, 0, "N"), (5, 5, "E")]).advance(900)


def gliders():
    return hashlife.find(load("gosper-glider-gun").advance(100), load("glider"))


def hexagonal():
    return hashlife.Pattern.from_cells([(0, 0), (1, 0), (1, 1), (3, 2)], "B2/S34H")


def wires():
    return hashlife.Pattern.from_cells([(0, 0, 2), (1, 0, 1), (2, 0, 3), (3, 0, 3)], "WireWorld")


# A fresh one of these equals the stored one.
VALUES = {
    "ant": lambda: Ant("RL").advance(10**15),
    "ant-cycle": lambda: Ant("{{{1,2,0},{1,2,0}}}").cycle,
    "ants": two_ants,
    "board": lambda: load("acorn").with_rule("B36/S23:T40,30").advance(9),
    "box": lambda: load("glider").translate(-(2**70), 5).bounding_box,
    "details": lambda: hashlife.identify(load("pulsar"), details=True),
    "entries": lambda: hashlife.patterns("gosper glider gun"),
    "entry": lambda: hashlife.patterns("acorn")[0],
    "far": lambda: load("gosper-glider-gun").advance(2**90).translate(-(2**70), 3),
    "fate": lambda: hashlife.lifespan(load("r-pentomino")),
    "fate-of-gun": lambda: hashlife.lifespan(load("gosper-glider-gun")),
    "findings": lambda: hashlife.search_soups(20, seed=1, workers=1),
    "findings-text-seed": lambda: hashlife.search_soups(5, seed="k_kept", top=2, workers=1),
    "findings-unsettled": lambda: hashlife.search_soups(20, seed=1, limit=500, workers=1),
    "highway": lambda: Ant("RL").advance(1).highway,
    "identity": lambda: hashlife.identify(load("gosper-glider-gun")),
    "identity-of-methuselah": lambda: hashlife.identify(load("r-pentomino")),
    "identity-of-parent": lambda: hashlife.identify(load("2o$o!")),
    "identity-of-ship": lambda: hashlife.identify(load("glider")),
    "marked": lambda: load("glider").with_rule("LifeHistory").advance(9),
    "match": lambda: gliders()[0],
    "plot": lambda: hashlife.plot(load("acorn"), 40),
    "plots": lambda: hashlife.plot([load("acorn"), load("glider")], 10, titles=["one", "two"]),
    "position": lambda: Ant("RL").advance(10).ants[0],
    "rule": lambda: wires().rule,
    "ships": lambda: hashlife.lifespan(load("glider")).escaping[0],
    "table": lambda: wires().advance(1),
}

PICTURES = {
    "picture": lambda: draw(load("glider").advance(2), scale=8, theme="dark"),
    "picture-of-ant": lambda: draw(Ant("RL").advance(100), region=(-8, -8, 16, 16)),
    "picture-of-ages": lambda: draw(ages(load("glider")), size=(80, 60)),
    "picture-of-hexagons": lambda: draw(hexagonal(), grid=False),
    "picture-of-squares": lambda: draw(hexagonal(), hexagons=False),
    "picture-of-states": lambda: draw(wires(), caption=True),
    "picture-of-trail": lambda: draw(trail(ages(load("glider")), 6), focus=True),
    "picture-of-several": lambda: draw(
        [load("glider"), ages(load("toad"), 3), two_ants()], titles=["a", "b", "c"], columns=2
    ),
}

OTHERS = {
    "ages": lambda: ages(load("beacon"), cap=7),
    "ages-later": lambda: ages(load("r-pentomino"), 20, cap=7),
    "animation": lambda: hashlife.animate(load("blinker"), scale=4),
    "callback-error": lambda: CallbackError("the message"),
    "errors": lambda: [getattr(hashlife, name)("the message") for name in ERROR_CLASSES],
    "matches": gliders,
    "parse-error": parse_error,
    "status": last_status,
    "trail": lambda: trail(load("glider"), 6, length=4),
}

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    for name, make in (VALUES | PICTURES | OTHERS).items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(make()))
