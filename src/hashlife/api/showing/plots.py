"""The public function that plots a population."""

from collections.abc import Iterable
from typing import SupportsIndex

from hashlife.api.arguments import as_titles, listed
from hashlife.api.pattern import Pattern, document_of
from hashlife.formats.document import Document
from hashlife.render import plots
from hashlife.render.plots import Plot
from hashlife.support import arguments
from hashlife.support.control import Progress
from hashlife.support.counts import as_count
from hashlife.support.errors import ArgumentError


def plot(
    pattern: Pattern | Iterable[Pattern],
    count: SupportsIndex | str,
    *,
    step: SupportsIndex | str | None = None,
    log: bool | None = None,
    titles: Iterable[str] | None = None,
    progress: Progress | None = None,
) -> Plot:
    """The population of a pattern, or of each in a list, now and over the next `count` generations.

    It is taken every `step` generations and at the last. By default a short run has every
    generation, a longer one some hundreds, and a vast one some hundreds on a `log` scale.
    `titles` replace the patterns' names. `progress` counts the generations of them all.
    """
    if isinstance(pattern, Iterable) and not isinstance(pattern, Pattern | str):
        documents = [_document(each) for each in listed(pattern, "plot")]
    else:
        documents = [_document(pattern)]
    titles = None if titles is None else as_titles(titles, len(documents))
    log = None if log is None else arguments.flag(log, "log")
    count = as_count(count)
    interval = None if step is None else as_count(step)
    return plots.plot(documents, titles, count, interval, log, progress)


def _document(pattern: object) -> Document:
    if not isinstance(pattern, Pattern):
        raise ArgumentError(
            f"plot() takes a Pattern, or a list of them, not {type(pattern).__name__}"
        )
    return document_of(pattern)
