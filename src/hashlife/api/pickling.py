"""The fields of a Pattern's pickle.

Version 1 has the nodes of a macrocell, their corner, the rule, the generation and the notes. In
version 2 the nodes may hold more than two states, and a last field holds any rule table: its text,
and a flag that is not read.
"""

from typing import Any

from hashlife.api.pattern_arguments import as_cell, as_notes
from hashlife.api.stored import unpickling
from hashlife.cells.states import States
from hashlife.configuration import Configuration, most_states
from hashlife.formats.document import Document
from hashlife.rules.parsing import restored_rule
from hashlife.support.counts import whole
from hashlife.support.errors import ArgumentError

VERSION = 2


def fields_of(document: Document) -> tuple[Any, ...]:
    configuration, notes = document
    cells, rule, generation, _ = configuration
    table = rule.table_text and (rule.table_text, True)
    return configuration.states.nodes(), cells.x, cells.y, str(rule), generation, *notes, table


def document_from(version: int, fields: tuple[Any, ...]) -> Document:
    with unpickling(version, VERSION):
        if version == 1:
            fields += (None,)
        nodes, x, y, spelling, generation, name, author, comments, table = fields
        if whole(generation, "a generation") < 0:
            raise ArgumentError("a generation cannot be negative")
        rule = restored_rule(spelling, table and table[0])
        states = States.from_nodes(nodes, *as_cell((x, y)), most_states(rule))
        configuration = Configuration.of_states(states, rule, generation)
        return Document(configuration, as_notes(name, author, comments))
