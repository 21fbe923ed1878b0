"""`hashlife gui` as a process: whom it answers, and how it starts and stops."""

import json
import socket
import sys
from urllib.parse import urlsplit

import pytest

from tests.gui.serving import connect, fetch
from tests.support.systems import stop
from tests.support.waiting import wait_until


def is_cancellable(server):
    job = json.loads(fetch(server, "progress")[1])
    return job and job.get("cancellable")


def test_it_answers_only_its_own_page(serve):
    with serve("glider") as server:
        assert urlsplit(server.address).hostname == "127.0.0.1"
        forwarded = {"Host": "localhost:9", "Origin": "http://localhost:9"}
        assert fetch(server, "", **forwarded)[0] == fetch(server, "main.js")[0] == 200
        for path in ("/", "/main.js", "/wrong/", "/%C3%A9/", "/progress"):
            assert fetch(server, path)[0] == 403
        for headers in (
            {"Host": "example.test"},
            {"Host": "localhost.example.test"},
            {"Origin": "http://example.test"},
            {"Origin": "http://127.0.0.1:9"},
            {"Origin": "null"},
        ):
            assert fetch(server, "command/clear", b"{}", **headers)[0] == 403
        assert fetch(server, "../server.py")[0] == 404
        assert fetch(server, "command/unheard-of", b"{}")[0] == 404
        assert b"JSON object" in fetch(server, "command/clear", b"[")[1]
        assert b'["Population", "5"]' in fetch(server, "command/details", b"{}")[1]


def test_ctrl_c_stops_it_quietly_during_a_jump(serve):
    with serve("--rule", "B2/S", "4o$o2bo!") as server, connect(server) as jump:
        jump.request("POST", urlsplit(server.address).path + "command/go-to", b'{"count":"2^40"}')
        wait_until(lambda: is_cancellable(server), process=server)
        stop(server, "interrupt")
        assert server.wait(10) == 130
        assert len(server.stderr.read().splitlines()) == 1


@pytest.mark.usefixtures("serve")
def test_a_port_in_use_is_reported(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("gui", "--no-browser", "--port", taken.getsockname()[1])
    assert result.exit_code == 1
    assert "cannot listen on port" in result.stderr


def test_without_the_extra_it_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "starlette", None)
    result = cli("gui")
    assert result.exit_code == 1
    assert "pip install '.[gui]'" in result.stderr
