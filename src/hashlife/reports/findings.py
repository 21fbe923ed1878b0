"""The report of a search: what its soups left, and which of them stand out."""

import re
from collections.abc import Iterator, Mapping, Sequence

from hashlife.reports.objects import OBJECT_HEADINGS, Census, Thumbnail, census_rows
from hashlife.reports.report import Listing, Record, Report, Row
from hashlife.support import limits
from hashlife.support.text import brief, digits, inert

_MOST_LINES = 20
_IN_JSON = ", which --json lists"


def findings_report(record: Record) -> Report:
    """The report of a `Findings`."""
    outcomes = (f"{name} {brief(count)}" for name, count in record["outcomes"].items() if count)
    facts = {
        "soups": record["soups"],
        **_what_was_searched(record),
        "rule": record["rule"],
        "outcomes": ", ".join(outcomes),
        "census": _census("Census", record["census"]),
        "growth": _census("Growth", record["growth"]),
        "ash_beside_growth": _census("Ash beside growth", record["ash_beside_growth"]),
        "rare": _shortened(
            "Rare",
            (*OBJECT_HEADINGS, "count", "first soup"),
            _rare_rows(record["rare"]),
            len(record["rare"]),
        ),
        "longest": _long_lived("Longest-lived", record["longest"]),
        "diehards": _long_lived("Diehards", record["diehards"]),
        "unsettled": _shortened(
            "Unsettled",
            ("", "soup", "outcome", "limit"),
            map(_unsettled_row, record["unsettled"]),
            len(record["unsettled"]),
        ),
    }
    return Report("Search", facts)


def warnings_of(record: Record) -> Iterator[str]:
    """What a user should be told of the soups that did not settle."""
    unknown = record["outcomes"]["unknown"]
    reasons = sorted({_reason(soup) for soup in record["unsettled"] if soup["limit"]})
    if reasons:
        yield f"{brief(unknown)} of the soups did not settle: {'; '.join(reasons)}"
    left_out = record["outcomes"]["grows"] + unknown - len(record["unsettled"])
    if left_out:
        yield f"{brief(left_out)} more unsettled soups are counted but not listed"


def _what_was_searched(record: Record) -> Record:
    """The settings that this kind of search has."""
    seed = record["seed"]
    settings = {
        # A seed is there to be copied, so its digits are not grouped.
        "seed": digits(seed) if isinstance(seed, int) else seed,
        "size": record["size"] and "{}x{}".format(*record["size"]),
        "cells": record["cells"],
        "density": record["density"],
        "symmetry": record["symmetry"],
    }
    return {name: value for name, value in settings.items() if value is not None}


def _long_lived(title: str, soups: Sequence[Record]) -> Listing:
    return Listing(title, ("", "soup", "lifespan"), map(_long_lived_row, soups), len(soups))


def _census(title: str, counts: Mapping[str, int]) -> Census:
    return Census(title, counts, _most_shown(len(counts)), _IN_JSON)


def _shortened(title: str, headings: Sequence[str], rows: Iterator[Row], count: int) -> Listing:
    return Listing(title, headings, rows, count, most=_most_shown(count), where_else=_IN_JSON)


def _most_shown(count: int) -> int | None:
    """A long list is cut short, unless saying so would take the one line that it saves."""
    return _MOST_LINES if count > _MOST_LINES + 1 else None


def _rare_rows(rare: Sequence[Record]) -> Iterator[Row]:
    counted = census_rows({each["apgcode"]: each["count"] for each in rare})
    for row, each in zip(counted, rare, strict=True):
        yield Row([f"{row.lines[0]} in soup {_name(each)}"], (*row.cells, _name(each)))


def _long_lived_row(soup: Record) -> Row:
    # Without its header and on one line, the RLE can be pasted as a SOURCE.
    cells = re.sub(r"(?m)^[#x].*|\n", "", soup["rle"])
    lines = f"{brief(soup['lifespan'])} generations: soup {_name(soup)}", f"  {cells}"
    return Row(lines, (_picture(soup), _name(soup), soup["lifespan"]))


def _unsettled_row(soup: Record) -> Row:
    line = f"soup {_name(soup)}: {_reason(soup)}"
    return Row([line], (_picture(soup), _name(soup), soup["outcome"], soup["limit"]))


def _reason(soup: Record) -> str:
    match soup["limit"]:
        case "population":
            return f"passed the limit of {limits.SEARCH_POPULATION:,} cells more than a soup's area"
        case "generations":
            return "reached the --limit on generations"
    return str(soup["outcome"])


def _picture(soup: Record) -> Thumbnail:
    return Thumbnail(soup["rle"], f"soup {_name(soup)}", "rle")


def _name(soup: Record) -> str:
    name: str = soup["source"] or soup["soup_id"] or digits(soup["index"])
    return inert(name)
