"""Reads a rule file's @TABLE section."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from hashlife.cells.states import MOST_STATES
from hashlife.rules.families.rule_table.neighbourhoods import NEIGHBOURHOODS
from hashlife.rules.families.rule_table.source import Source, Word
from hashlife.rules.families.rule_table.transitions import Binding, Table, Transition
from hashlife.support import grammars, limits
from hashlife.support.errors import LimitError
from hashlife.support.text import quoted

Choice = TypeVar("Choice")


def read_table(section: Any, source: Source) -> Table:
    """The table that formats/rule_file.lark has parsed. Raises DecodeError."""
    heading, *lines = section.children
    reader = _Reader(_empty_table(Word.of(heading), lines, source), source)
    for line in lines:
        if grammars.kind(line) == "variable":
            reader.add_variable(*map(Word.of, line.children))
        elif grammars.kind(line) == "TRANSITION":
            reader.add_transition(Word.of(line))
    return reader.table


def _empty_table(heading: Word, lines: list[Any], source: Source) -> Table:
    settings: dict[str, Word] = {}
    changed: dict[str, Word] = {}
    for line in lines:
        if grammars.kind(line) == "setting":
            key = line.children[0].lower().replace("bour", "bor")
            value = Word.of(line.children[1])
            if settings.get(key, value).text != value.text:
                changed.setdefault(key, value)
            settings[key] = value
    for key, value in changed.items():
        source.warn(value.offset, f"{key} is set again. The last holds for the whole table")
    for key in ("n_states", "neighborhood", "symmetries"):
        if key not in settings:
            raise heading.error(f"the table has no line that starts with '{key}:'")
    states = settings["n_states"].number("n_states", range(2, MOST_STATES + 1))
    neighbours, symmetries = _chosen(settings["neighborhood"], NEIGHBOURHOODS, "the neighborhood")
    orders = _chosen(settings["symmetries"], symmetries, "this neighborhood's symmetries")
    return Table(states, neighbours, orders, [(state,) for state in range(states)], [])


def _chosen(word: Word, choices: Mapping[str, Choice], meaning: str) -> Choice:
    for name, choice in choices.items():
        if name.lower() == word.text.lower():
            return choice
    raise word.error(f"{meaning} must be one of {', '.join(choices)}, not {quoted(word.text)}")


class _Reader:
    """Fills a table, a line at a time."""

    def __init__(self, table: Table, source: Source) -> None:
        self.table = table
        self._source = source
        self._set_numbers = {frozenset(states): number for number, states in enumerate(table.sets)}
        # A name's entry in a transition, and its states in the order in which they were listed.
        self._entries = {str(state): state for state in range(table.states)}
        self._variables: dict[str, tuple[int, ...]] = {}
        self._plain_transitions = 0
        self._has_warned = False

    def add_variable(self, name: Word, *members: Word) -> None:
        listed: dict[int, None] = {}
        seen = set()
        for member in members:
            if member.text not in seen:
                seen.add(member.text)
                listed |= dict.fromkeys(self._variables.get(member.text) or [self._state(member)])
        states = tuple(listed)
        number = self._set_numbers.setdefault(frozenset(states), len(self.table.sets))
        if number == len(self.table.sets):
            self.table.sets.append(states)
        self._entries[name.text] = number
        self._variables[name.text] = states

    def add_transition(self, line: Word) -> None:
        names = self._names(line)
        entries = [self._entries[name] for name in names]
        # Where symmetry lets several choices of states fit, Golly's order decides the result.
        repeated = {name for name in names if name in self._variables and names.count(name) > 1}
        bindings = [self._binding(name, names) for name in sorted(repeated, reverse=True)]
        if entries[-1] >= self.table.states and names[-1] not in repeated:
            raise self._words(line)[-1].error(
                f"the new state is the variable {quoted(names[-1])}, which must then also be one "
                "of the inputs"
            )
        transition = Transition(tuple(entries), tuple(bindings))
        self._plain_transitions += transition.count(self.table.orders)
        if self._plain_transitions > limits.TABLE_TRANSITIONS:
            message = (
                f"with this line, the table expands to over {limits.TABLE_TRANSITIONS:,} "
                "transitions. A variable that a line repeats multiplies it by its number of "
                "states, and symmetry by the number of arrangements"
            )
            raise LimitError(self._source.at(line.offset, message))
        self.table.transitions.append(transition)

    def _names(self, line: Word) -> list[str]:
        """The state or variable of the centre, each neighbour and the result."""
        # Most lines are plain, and finding the place of each word would take most of their time.
        names = line.text.replace(",", " ").split()
        if len(names) == len(self.table.neighbours) + 2 and self._entries.keys() >= set(names):
            return names
        return [self._name(word) for word in self._words(line)]

    def _words(self, line: Word) -> list[Word]:
        """One for the centre, each neighbour and the new state."""
        needed = len(self.table.neighbours) + 2
        words = line.split()
        if "," not in line.text and words[0].is_number and len(words[0].text) > 1:
            words[:1] = self._digits(words[0], alone=len(words) < needed)
        if len(words) < needed:
            if words and not words[0].is_number and words[0].text not in self._variables:
                raise words[0].error(
                    f"expected a setting, a variable or a transition, found {quoted(words[0].text)}"
                )
            raise line.error(
                f"a transition in this neighborhood has {needed} entries, not {len(words)}"
            )
        if len(words) > needed and not self._has_warned:
            self._has_warned = True
            message = f"ignored what follows the {needed} entries of a transition"
            self._source.warn(words[needed].offset, message)
        return words[:needed]

    def _digits(self, word: Word, *, alone: bool) -> list[Word]:
        """The entries of a transition that is written with nothing between them."""
        if self.table.states <= 10:
            return [Word(digit, word.offset + index) for index, digit in enumerate(word.text)]
        if alone:
            raise word.error("with over 10 states, a transition needs commas between its entries")
        return [word]

    def _name(self, word: Word) -> str:
        return word.text if word.text in self._entries else str(self._state(word))

    def _state(self, word: Word) -> int:
        if not word.is_number:
            raise word.error(f"{quoted(word.text)} is no state, and no variable defined above")
        return word.number("a state", range(self.table.states))

    def _binding(self, variable: str, names: list[str]) -> Binding:
        indices = tuple(index for index, name in enumerate(names) if name == variable)
        return Binding(indices, self._variables[variable])
