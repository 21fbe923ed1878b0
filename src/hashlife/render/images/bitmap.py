"""Rasters as Pillow images, and those as PNG and GIF."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import chain, groupby
from operator import itemgetter

import numpy as np
from PIL import Image, ImageDraw, PngImagePlugin

from hashlife.render.camera import Camera
from hashlife.render.scenes.scene import Raster
from hashlife.render.themes import BACKGROUND, GRID, MARK, OFF_BOARD, Palette
from hashlife.support.text import inert

_LONGEST_FRAME = 655_350  # milliseconds: a GIF counts hundredths of a second in 16 bits
_PALETTE_BYTES = 3 * 256
_GIF_HEADER_BYTES = 13
_GIF_TRAILER = b";"


def image(raster: Raster, camera: Camera, grid: bool) -> Image.Image:
    pixels = camera.magnify(raster.pixels)
    if grid:
        pixels[camera.outlines() & (pixels != OFF_BOARD)] = GRID
    picture = Image.frombytes("P", (camera.width, camera.height), pixels.tobytes())
    picture.putpalette(bytes(chain.from_iterable(raster.palette)))
    pen = ImageDraw.Draw(picture)
    for mark in raster.marks:
        x, y, radius, arrow = mark.badge(camera)
        pen.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), MARK, BACKGROUND)
        pen.polygon([(x - 0.5, y - 0.5) for x, y in arrow], BACKGROUND)
    return picture


def stacked(top: Image.Image, bottom: Image.Image, more_colours: Palette) -> Image.Image:
    """An image with a palette, and below it one in RGB, which takes the nearest colours.

    The palette gains as many of `more_colours` as it has room for.
    """
    palette = bytes([*(top.getpalette() or ()), *chain(*more_colours)][:_PALETTE_BYTES])
    # Pillow's own search for the nearest colour is approximate, and would miss even exact matches.
    packed = np.asarray(bottom.convert("RGBX")).view(np.uint32)
    distinct, places = np.unique(packed.ravel(), return_inverse=True)
    wanted = distinct.view(np.uint8).reshape(-1, 1, 4)[..., :3].astype(np.int32)
    errors = wanted - np.frombuffer(palette, np.uint8).reshape(-1, 3)
    nearest = (errors**2).sum(axis=2).argmin(axis=1).astype(np.uint8)
    size = top.width, top.height + bottom.height
    whole = Image.frombytes("P", size, top.tobytes() + nearest[places].tobytes())
    whole.putpalette(palette)
    return whole


def png(picture: Image.Image, title: str | None) -> bytes:
    notes = PngImagePlugin.PngInfo()
    if title:
        notes.add_itxt("Title", inert(title))
    data = BytesIO()
    picture.save(data, "PNG", pnginfo=notes)
    return data.getvalue()


def gif(frames: Iterable[Image.Image], milliseconds: Sequence[int]) -> bytes:
    """A looping GIF that shows each frame for its time.

    Pillow merges a run of identical frames into one, which may then last longer than a GIF can say.
    So the frames are encoded in parts that have no such run, and the parts are joined.
    """
    if sum(milliseconds) <= _LONGEST_FRAME:
        return _encoded_gif(frames, milliseconds, loop=0)
    pieces = []
    for start, labelled in groupby(_labelled_by_part(frames, milliseconds), key=itemgetter(0)):
        part = [frame for _, frame in labelled]
        durations = milliseconds[start : start + len(part)]
        if start == 0:
            data = _encoded_gif(part, durations, loop=0)
        else:
            # Optimizing would renumber a lone frame's colours, but not its own colour table.
            data = _encoded_gif(part, durations, include_color_table=True, optimize=False)
            data = _without_header(data)
        pieces.append(data.removesuffix(_GIF_TRAILER))
    return b"".join(pieces) + _GIF_TRAILER


def _labelled_by_part(
    frames: Iterable[Image.Image], milliseconds: Sequence[int]
) -> Iterator[tuple[int, Image.Image]]:
    """Each frame, after the index at which its part starts. No picture stays too long in a part."""
    start = 0
    shown = None
    shown_for = 0
    for index, frame in enumerate(frames):
        colours = frame.convert("RGB").tobytes()
        if colours != shown:
            shown = colours
            shown_for = 0
        elif shown_for + milliseconds[index] > _LONGEST_FRAME:
            start = index
            shown_for = 0
        shown_for += milliseconds[index]
        yield start, frame


def _encoded_gif(
    frames: Iterable[Image.Image], milliseconds: Sequence[int], **options: object
) -> bytes:
    rest = iter(frames)
    data = BytesIO()
    next(rest).save(
        data, "GIF", save_all=True, append_images=rest, duration=list(milliseconds), **options
    )
    return data.getvalue()


def _without_header(data: bytes) -> bytes:
    """A GIF from its first frame on: without its screen descriptor and global colour table."""
    flags = data[10]
    colours = 2 << (flags & 0x07) if flags & 0x80 else 0
    return data[_GIF_HEADER_BYTES + 3 * colours :]
