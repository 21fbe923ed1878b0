"""Starts `hashlife gui` or JupyterLab, and Chromium to look at them."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.support import PROGRAM
from tests.support.waiting import DEADLINE_SECONDS, read_line, wait_until

CHROMIUM = shutil.which("chromium")
# Chromium would emulate a graphics card, and prepare two pop-ups for each window's address bar.
CHROMIUM_OPTIONS = ["--disable-gpu", "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"]


@contextmanager
def served(*arguments, program=PROGRAM, **options):
    """The server's process, with its `address`."""
    command = [*program, "gui", "--no-browser", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, **options) as process:
        try:
            process.address = read_line(process.stdout)
        except AssertionError as failure:
            process.kill()
            failure.add_note(process.stderr.read())
            raise
        else:
            yield process
        finally:
            process.kill()


@contextmanager
def jupyterlab(folder):
    """The address of a JupyterLab on the loopback, with `{}` for a notebook in the folder.

    Its settings are all in that folder too, and it asks the internet for no news or extensions.
    """
    token = secrets.token_hex()
    own = {f"JUPYTER_{name}_DIR": str(folder / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    own |= {"IPYTHONDIR": str(folder / "IPYTHON"), "JUPYTER_TOKEN": token}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    ]
    settings = folder / "CONFIG/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    command = [sys.executable, "-m", "jupyterlab", *options]
    log = folder / "jupyterlab.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=folder, env=os.environ | own, stderr=output)
    try:
        wait_until(lambda: "running at" in log.read_text(), process=process, describe=log.read_text)
        (about,) = (folder / "RUNTIME").glob("jpserver-*.json")
        port = json.loads(about.read_text())["port"]
        yield f"http://127.0.0.1:{port}/doc/tree/{{}}?token={token}"
    finally:
        process.terminate()  # which lets it stop its kernels
        process.wait(DEADLINE_SECONDS)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_OPTIONS)


def connect(server):
    return closing(HTTPConnection(urlsplit(server.address).netloc, timeout=20))


def fetch(server, path, body=None, **headers):
    """The status and the body. A relative path starts from the page's address."""
    path = path if path.startswith("/") else urlsplit(server.address).path + path
    with connect(server) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()
