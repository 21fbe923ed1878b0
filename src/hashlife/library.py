"""Lists and searches the patterns that come with the package. `built_in` has their files."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from hashlife.formats.loading import built_in, decoding
from hashlife.formats.loading.built_in import FOLDERS, KINDS
from hashlife.pickling import stored_as
from hashlife.support.errors import ArgumentError
from hashlife.support.text import quoted, slug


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


@cache
def entries() -> tuple[Entry, ...]:
    """Every pattern, by kind and then by name. The first call reads all the files."""
    return tuple(_entry(kind, stem) for kind, stem in built_in.files().values())


def _entry(kind: str, stem: str) -> Entry:
    configuration, notes = decoding.decode(built_in.read(kind, stem), stem, "rle").document
    description = notes.comments[0]
    return Entry(notes.name or stem, kind, str(configuration.rule), notes.author, description, stem)


def as_kind(text: str) -> str:
    """The kind that the text names, singular or plural, whatever its case and punctuation."""
    for kind, folder in FOLDERS.items():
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
