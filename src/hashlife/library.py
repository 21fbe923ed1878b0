"""The patterns that come with the package, installed from the project's patterns/ folder."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from hashlife.text import slug

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable


@cache
def _files() -> dict[str, Traversable]:
    """Every file, by the slug of its name, which is also that of the pattern's own name."""
    folders = (files("hashlife") / "data" / "patterns").iterdir()
    return {
        slug(file.name.removesuffix(".rle")): file
        for folder in folders
        if folder.is_dir()
        for file in folder.iterdir()
    }


def text_of(name: str) -> str | None:
    """The RLE of the pattern with that name, whatever its case and punctuation."""
    file = _files().get(slug(name))
    return file.read_text(encoding="utf-8") if file else None


def suggestions(name: str) -> list[str]:
    """The names of a few patterns that might have been meant."""
    from difflib import get_close_matches

    wanted = slug(name)[:100]
    containing = sorted((key for key in _files() if len(wanted) > 2 and wanted in key), key=len)
    keys = dict.fromkeys(get_close_matches(wanted, _files(), cutoff=0.7) + containing)
    return [_files()[key].name.removesuffix(".rle") for key in keys][:3]
