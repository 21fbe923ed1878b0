"""Patterns on their way in from the page and out to it.

Nothing here may call `hashlife.load`, which would take the page's text for a path on the server.
"""

import re
from io import BytesIO

from hashlife import formats, library
from hashlife.ant import Ant, writing
from hashlife.formats import files
from hashlife.gui.desk import Desk
from hashlife.gui.messages import Message
from hashlife.gui.worker import Job
from hashlife.pattern import Pattern
from hashlife.render.framing import Framing
from hashlife.render.picture import Picture


def uploaded(request: Message) -> Pattern:
    """A named file's content, or typed text, which may also be a name from the library."""
    source = request.text("name") if request.has("name") else "<text>"
    text = files.read_stream(BytesIO(request.data), source)
    if not request.has("name") and re.fullmatch(r"[^\n/!$]{1,100}", text.strip()):
        text = library.text_of(text) or text
    return formats.decode(text, source).pattern


def open_pattern(desk: Desk, request: Message, job: Job) -> None:
    job.title = "Reading"
    pattern = uploaded(request)
    if request.has("name") and not pattern.name:
        name = request.text("name")
        pattern = pattern.with_notes(name=name, author=pattern.author, comments=pattern.comments)
    desk.put(pattern)


def export(desk: Desk, request: Message, job: Job) -> Message:
    job.title = "Writing"
    format, subject, scene = request.text("format"), desk.subject, desk.shown.scene
    stem = "-".join(re.findall(r"\w+", (scene.name or "").lower()))[:80]
    if format == "png":
        data = Picture(scene, Framing.of(None, None, None), request.theme(), grid=True).png()
    elif isinstance(subject, Ant):
        data = writing.encode(subject, format)
    else:
        data = formats.encode(subject, format)
    extension = ".png" if format == "png" else formats.WRITERS[format].extension
    return Message({"name": (stem or type(subject).__name__.lower()) + extension}, data)
