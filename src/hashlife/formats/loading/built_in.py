"""Finds a pattern that comes with the package by its name, without reading any of the others.

The build installs them from the project's patterns/ folder. `library.py` lists and describes them.
"""

import os
from functools import cache
from pathlib import Path

from hashlife.support import package
from hashlife.support.text import slug

# The folder of each kind, in the order in which they are listed.
FOLDERS = {
    "still life": "still-lifes",
    "oscillator": "oscillators",
    "spaceship": "spaceships",
    "methuselah": "methuselahs",
    "gun": "guns",
    "puffer": "puffers",
    "rake": "rakes",
    "growing": "growing",
    "synthesis": "syntheses",
    "sliding block": "sliding-blocks",
    "gate": "gates",
}

KINDS = tuple(FOLDERS)


def _folder(kind: str) -> Path:
    return package.DATA_FOLDER / "patterns" / FOLDERS[kind]


@cache
def _stems_of(kind: str) -> list[str]:
    names = os.listdir(_folder(kind))
    return sorted(name.removesuffix(".rle") for name in names if name.endswith(".rle"))


@cache
def files() -> dict[str, tuple[str, str]]:
    """The kind and stem of every file, by its slug, which is also that of the pattern's name."""
    return {slug(stem): (kind, stem) for kind in KINDS for stem in _stems_of(kind)}


def read(kind: str, stem: str) -> str:
    return (_folder(kind) / f"{stem}.rle").read_text(encoding="utf-8")


def text_of(name: str) -> str | None:
    """The RLE of the pattern with that name, whatever its case and punctuation."""
    file = files().get(slug(name))
    return read(*file) if file else None


def suggestions(name: str) -> list[str]:
    """The names of a few patterns that might have been meant."""
    from difflib import get_close_matches

    wanted = slug(name)[:100]
    containing = sorted((key for key in files() if len(wanted) > 2 and wanted in key), key=len)
    keys = dict.fromkeys(get_close_matches(wanted, files(), cutoff=0.7) + containing)
    return [stem for _, stem in map(files().__getitem__, keys)][:3]
