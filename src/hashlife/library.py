"""The patterns that come with the package, installed from the project's patterns/ folder."""

from __future__ import annotations

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hashlife.formats.loading import decoding
from hashlife.pickling import stored_as
from hashlife.support import package
from hashlife.support.errors import ArgumentError
from hashlife.support.text import quoted, slug

# The folder of each kind, in the order in which they are listed.
_FOLDERS = {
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

KINDS = tuple(_FOLDERS)


@stored_as("Entry")
@dataclass(frozen=True)
class Entry:
    """What the library says about a pattern. `hashlife.load(entry.slug)` gives its cells."""

    name: str
    kind: str
    rule: str
    author: str | None
    """The discoverer, then the year after a comma if it is known."""
    description: str
    slug: str
    """The name as it is easiest to type or to put in an address: "koks-galaxy"."""


def _folder(kind: str) -> Path:
    return package.DATA_FOLDER / "patterns" / _FOLDERS[kind]


@cache
def _stems_of(kind: str) -> list[str]:
    names = os.listdir(_folder(kind))
    return sorted(name.removesuffix(".rle") for name in names if name.endswith(".rle"))


@cache
def _files() -> dict[str, tuple[str, str]]:
    """The kind and stem of every file, by its slug, which is also that of the pattern's name."""
    return {slug(stem): (kind, stem) for kind in KINDS for stem in _stems_of(kind)}


def _read(kind: str, stem: str) -> str:
    return (_folder(kind) / f"{stem}.rle").read_text(encoding="utf-8")


def text_of(name: str) -> str | None:
    """The RLE of the pattern with that name, whatever its case and punctuation."""
    file = _files().get(slug(name))
    return _read(*file) if file else None


def suggestions(name: str) -> list[str]:
    """The names of a few patterns that might have been meant."""
    from difflib import get_close_matches

    wanted = slug(name)[:100]
    containing = sorted((key for key in _files() if len(wanted) > 2 and wanted in key), key=len)
    keys = dict.fromkeys(get_close_matches(wanted, _files(), cutoff=0.7) + containing)
    return [stem for _, stem in map(_files().__getitem__, keys)][:3]


@cache
def entries() -> tuple[Entry, ...]:
    """Every pattern, by kind and then by name. The first call reads all the files."""
    return tuple(_entry(kind, stem) for kind, stem in _files().values())


def _entry(kind: str, stem: str) -> Entry:
    configuration, notes = decoding.decode(_read(kind, stem), stem, "rle").document
    description = notes.comments[0]
    return Entry(notes.name or stem, kind, str(configuration.rule), notes.author, description, stem)


def as_kind(text: str) -> str:
    """The kind that the text names, singular or plural, whatever its case and punctuation."""
    for kind, folder in _FOLDERS.items():
        if slug(text) in (slug(kind), slug(folder)):
            return kind
    raise ArgumentError(f"{quoted(text)} is not a kind of pattern. Choose from {', '.join(KINDS)}")


def search(query: str = "", kind: str | None = None) -> list[Entry]:
    """The patterns that match the query, of one kind if that is given. Case does not matter.

    A pattern of exactly that name comes first, then those whose names hold the query, then those
    with each of its words somewhere in their entry.
    """
    kinds = KINDS if kind is None else (as_kind(kind),)
    wanted = slug(query)
    words = query.casefold().split()

    def in_name(entry: Entry) -> bool:
        return bool(wanted) and wanted in slug(entry.name)

    def in_entry(entry: Entry) -> bool:
        fields = (entry.name, entry.kind, entry.rule, entry.author or "", entry.description)
        text = " ".join(fields).casefold()
        return all(word in text for word in words)

    of_kind = (entry for entry in entries() if entry.kind in kinds)
    found = (entry for entry in of_kind if in_name(entry) or in_entry(entry))
    return sorted(found, key=lambda entry: (slug(entry.name) != wanted, not in_name(entry)))
