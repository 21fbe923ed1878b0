"""Turns what a user gives as `candidates` into the patterns of a search, all under one rule."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice

from hashlife.analysis.markings import without_markings
from hashlife.api import loading
from hashlife.api.pattern import Pattern, configuration_of
from hashlife.configuration import Configuration
from hashlife.formats.loading.entries import Entry
from hashlife.rules.families.life_like import LIFE
from hashlife.rules.rule import Rule
from hashlife.search.candidates import Candidate, Candidates
from hashlife.search.plan import check_searchable
from hashlife.support import files
from hashlife.support.errors import ArgumentError, HashlifeError, RuleError

Given = str | os.PathLike[str] | Iterable[Pattern]
Unread = tuple[str | None, Callable[[], Configuration]]
"""A pattern's source, if it has one, and what reads it."""


def rule_and_candidates(
    given: Given, override: Rule | None, report_bad: Callable[[str], None]
) -> tuple[Rule, Candidates]:
    """The rule of the search, and its candidates, of which only the first has been read.

    Without an override, that one decides the rule. Any that cannot be run is reported.
    """
    rule = override

    def candidates() -> Candidates:
        nonlocal rule
        count = 0
        for unread in _unread(given, override):
            if unread is None:
                yield None
                continue
            source, read = unread
            count += 1
            try:
                pattern = read()
                if pattern.rule is not rule:
                    pattern = _fit_for_search(pattern, rule)
                    rule = pattern.rule
                candidate = Candidate.of(source, pattern)
            except HashlifeError as error:
                name = source or f"pattern {count} of the candidates"
                report_bad(str(error) if name in str(error) else f"{name}: {error}")
            else:
                yield candidate

    rest = candidates()
    first = list(islice(filter(None, rest), 1))
    return override or rule or LIFE, chain(first, rest)


def _unread(given: Given, override: Rule | None) -> Iterator[Unread | None]:
    if isinstance(given, str | os.PathLike):
        yield from _in_source(given, None if override is None else str(override))
    elif isinstance(given, Iterable) and not isinstance(given, Pattern):
        for pattern in given:
            if not isinstance(pattern, Pattern):
                raise ArgumentError(f"a candidate must be a Pattern, not {type(pattern).__name__}")
            yield None, partial(_under, pattern, override)
    else:
        raise ArgumentError("candidates must be a source, or an iterable of patterns")


def _in_source(source: str | os.PathLike[str], rule: str | None) -> Iterator[Unread | None]:
    entries = loading.entries(source, rule=rule, promptly=True)
    name = os.fspath(source)
    may_pause = name == loading.STANDARD_STREAM or (
        loading.is_file(name) and files.is_stream(files.as_path(name))
    )
    for entry in entries:
        if entry and entry.source == name and not may_pause:
            # It is all that there is, so an error in it leaves nothing to search.
            entry = entry._replace(content=entry.read())
        yield entry and (entry.source, partial(_read_entry, entry))


def _read_entry(entry: Entry) -> Configuration:
    return entry.read().document.configuration


def _under(pattern: Pattern, override: Rule | None) -> Configuration:
    configuration = configuration_of(pattern)
    return configuration.under(override) if override else configuration


def _fit_for_search(pattern: Configuration, rule: Rule | None) -> Configuration:
    pattern = without_markings(pattern)
    check_searchable(pattern.rule)
    if rule and pattern.rule != rule:
        raise RuleError(
            f"its rule is {pattern.rule}, and this search is in {rule}. "
            "Give a rule, to run every candidate under that one"
        )
    return pattern
