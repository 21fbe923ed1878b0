"""The GUI's page as one string of HTML, since a widget has no server to fetch its files from.

Styles and icons are put inline. Each script stays a module of its own, as a data: address in an
import map. A script in this package's static/ takes the place of the page's script of that name.
"""

import json
import re
from base64 import b64encode
from functools import cache
from pathlib import Path

_OWN_FILES = Path(__file__).with_name("static")
_PAGE_FILES = Path(__file__).parents[1] / "page" / "static"

# A module at a data: address has no folder for a path to start from, so it must import by bare
# names. No two scripts have the same name.
_RELATIVE_IMPORT = re.compile(r'"[./\w]+/(\w+\.js)"')
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="(styles/\w+\.css)">')
_IMAGE = re.compile(r'"(?:\.\./)?(images/\w+\.svg)"')
_MAIN_SCRIPT = '<script type="module" src="main.js"></script>'


def read(name: str) -> str:
    """The text of one of the widget's files, or else of the page's."""
    own = _OWN_FILES / name
    return (own if own.exists() else _PAGE_FILES / name).read_text(encoding="utf-8")


@cache
def page() -> str:
    """The whole page. It fetches nothing."""
    html = _STYLESHEET.sub(lambda link: f"<style>{read(link[1])}</style>", read("index.html"))
    html = _IMAGE.sub(lambda image: f'"{_address("image/svg+xml", read(image[1]))}"', html)
    html = _with_inline_icons(html)
    html = html.replace("</body>", f"<div hidden>{read('images/icons.svg')}</div></body>")
    paths = (file.relative_to(_PAGE_FILES) for file in sorted(_PAGE_FILES.rglob("*.js")))
    modules = {path.name: _module(path.as_posix()) for path in paths}
    scripts = (
        f'<script type="importmap">{json.dumps({"imports": modules})}</script>'
        '<script type="module">import "main.js";</script>'
    )
    return html.replace(_MAIN_SCRIPT, scripts)


def _module(name: str) -> str:
    source = _RELATIVE_IMPORT.sub(r'"\1"', _with_inline_icons(read(name)))
    return _address("text/javascript", source)


def _with_inline_icons(text: str) -> str:
    return text.replace("images/icons.svg#", "#")


def _address(media_type: str, text: str) -> str:
    return f"data:{media_type};base64,{b64encode(text.encode()).decode()}"
