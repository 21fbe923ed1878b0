"""Sends the page's requests to a workspace, without a server or a browser."""

import hashlife
from hashlife.cells.states import States
from hashlife.configuration import Configuration
from hashlife.formats.document import Document
from hashlife.render.scenes.patterns import CellScene
from hashlife.rules.parsing import runnable_rule
from hashlife.viewer.activity import Activity
from hashlife.viewer.page.messages import Message
from hashlife.viewer.page.requests import REQUESTS, answer
from hashlife.viewer.workspace import Workspace

VIEW = {"camera": ["-20", "-20", "0", "1"], "size": ["80", "60"], "theme": "light"}


def pattern_in(workspace):
    return hashlife.Pattern(workspace.document)


def send(workspace, command, data=b"", /, activity=None, **fields):
    return answer(
        REQUESTS[command], workspace, Message(fields, data).encode(), activity or Activity()
    )


def workspace_of(cells, rule="B3/S23"):
    states = States.of((x, y, state) for (x, y), state in cells.items())
    return Workspace(CellScene(Document(Configuration.of_states(states, runnable_rule(rule)))))


def cells_in(workspace):
    return {(x, y): state for x, y, state in workspace.document.configuration.states.triples()}


def do(workspace, command, /, *data, **fields):
    """Sends a request that must succeed. Tuples of numbers go as the page would send them."""
    for name, value in fields.items():
        if isinstance(value, tuple):
            fields[name] = [str(number) for number in value]
    reply = send(workspace, command, *data, **fields)
    assert "error" not in reply.fields
    return reply
