from collections.abc import Iterator
from typing import NamedTuple

import click

from hashlife.cli import options, output
from hashlife.rules.names import EVERY_NAME, likely_meant
from hashlife.rules.parsing import parse_rule
from hashlife.support.errors import ArgumentError, RuleError
from hashlife.support.text import quoted, slug


class NamedRule(NamedTuple):
    name: str
    rule: str
    family: str


@click.command()
@click.argument("words", metavar="[QUERY]", nargs=-1)
@options.json_flag
def rules(words: tuple[str, ...], as_json: bool) -> None:
    """List or search the rules that are known by name.

    QUERY is looked for in names, rules and families. It may also be a rule in any spelling. Any
    name that is listed can be given to --rule.

    \b
    Examples:
      hashlife rules
      hashlife rules larger than life
      hashlife rules 23/36 --json
    """
    query = " ".join(words)
    found = _search(query)
    if not found:
        raise ArgumentError(_no_match(query))
    if as_json:
        for entry in found:
            output.show(entry._asdict(), as_json=True)
    else:
        click.echo("\n".join(_table(found)))


def _search(query: str) -> list[NamedRule]:
    wanted = _without_board(query)
    found = []
    for name, spelling in EVERY_NAME.items():
        rule = parse_rule(spelling)
        entry = NamedRule(name, str(rule), rule.family)
        if rule == wanted or _mentions(entry, query):
            found.append(entry)
    return found


def _without_board(query: str) -> object:
    """The rule that the query spells, if it spells one."""
    try:
        return parse_rule(query).on(None)
    except RuleError:
        return None


def _mentions(entry: NamedRule, query: str) -> bool:
    if query.strip().casefold() in entry.rule.casefold():
        return True
    # Punctuation matters in a rule, where 23/3 is no part of 2/33, but not in words.
    words = slug(query) if "/" not in query else ""
    return bool(words) and (words in slug(entry.name) or words in slug(entry.family))


def _table(entries: list[NamedRule]) -> Iterator[str]:
    name_width = max(len(entry.name) for entry in entries)
    family_width = max(len(entry.family) for entry in entries)
    for name, rule, family in entries:
        yield f"{name:{name_width}}  {family:{family_width}}  {rule}"


def _no_match(query: str) -> str:
    message = f"no named rule matches {quoted(query)}"
    meant = likely_meant(query)
    return f"{message}. Did you mean {meant}?" if meant else message
