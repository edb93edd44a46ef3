"""What the server refuses, and how it starts and stops."""

import json
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx
import pytest

from dovetile.web.guard import REQUEST_BYTES
from tests.web.clients import ENDLESS, PATIENCE, eventually

JSON = {"content-type": "application/json"}


@pytest.mark.parametrize("host", ["example.test", "localhost.example.test", "127.0.0.1.example.test:80", ""])
def test_another_host_is_refused(http, host):
    assert http.get("/", headers={"host": host}).status_code == 403
    assert http.post("/api/grids", json={}, headers={"host": host}).status_code == 403


@pytest.mark.parametrize("origin", ["http://example.test", "null", "http://127.0.0.1:1"])
def test_another_origin_is_refused(http, origin):
    assert http.post("/api/grids", json={}, headers={"origin": origin}).status_code == 403


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_its_own_page_is_answered(http, name):
    host = f"{name}:{http.base_url.port}"
    response = http.post("/api/grids", json={}, headers={"host": host, "origin": f"http://{host}"})
    assert "square" in response.json()["result"]
    assert "default-src 'self'" in response.headers["content-security-policy"]


def test_a_request_is_json_of_a_stated_and_bounded_length(http):
    assert http.post("/api/grids", content="{}", headers={"content-type": "text/plain"}).status_code == 415
    assert http.post("/api/grids", content=iter([b"{}"]), headers=JSON).status_code == 411
    assert http.post("/api/grids", content="[" * 10**5, headers=JSON).json() == {
        "error": "the request is not JSON"
    }
    with closing(HTTPConnection("127.0.0.1", http.base_url.port, timeout=PATIENCE)) as connection:
        connection.request("POST", "/api/open", headers=JSON | {"content-length": str(REQUEST_BYTES + 1)})
        assert connection.getresponse().status == 413


def test_searches_are_limited_and_look_ups_go_on(http, api, server):
    fields = {"draft": api.draft(ENDLESS)}
    with ExitStack() as searches:
        for _ in range(server.searches.most):
            assert searches.enter_context(http.stream("POST", "/api/pack/count", json=fields)).is_success
        refused = http.post("/api/pack/count", json=fields)
        assert refused.status_code == 429
        assert "cancel one" in refused.json()["error"]
        assert len(api("pack/box", size="2x3")["cells"]) == 6
    eventually(lambda: server.searches.running == 0)


def test_no_path_in_a_request_is_read(http, api, tmp_path):
    (drawing := tmp_path / "drawing.txt").write_text("##\n")
    (puzzle := tmp_path / "puzzle.toml").write_text('region = "2x1"\npieces = ["##"]\n')
    draft = {"region": [[0, 0], [1, 0]], "pieces": []}
    for route, fields in (
        ("pack/example", {"name": str(puzzle.with_suffix(""))}),
        ("pack/set", {"name": str(drawing)}),
        ("pack/box", {"size": str(drawing)}),
        ("pack/view", {"draft": draft | {"region": str(drawing)}}),
        ("pack/view", {"draft": draft | {"pieces": [{"set": str(drawing)}]}}),
    ):
        assert "error" in api.last(route, **fields)
    assert "error" in api.upload(str(puzzle), "")
    with closing(HTTPConnection("127.0.0.1", http.base_url.port, timeout=PATIENCE)) as connection:
        connection.request("GET", f"/static/{'../' * 20}{drawing}")  # httpx would tidy the dots away
        assert connection.getresponse().status == 404


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_serve_listens_on_loopback_and_ends_on_ctrl_c_during_a_search(api):
    command = [sys.executable, "-m", "dovetile", "serve", "--port", "0", "--no-browser", "--json"]

    def hear_ctrl_c():  # a shell ignores it in what it runs in the background
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, preexec_fn=hear_ctrl_c) as process:
        try:
            url = json.loads(process.stdout.readline())["url"]
            assert urlsplit(url).hostname == "127.0.0.1"
            request = {"json": {"draft": api.draft(ENDLESS)}, "timeout": PATIENCE, "trust_env": False}
            with httpx.stream("POST", url + "api/pack/count", **request) as search:
                lines = search.iter_lines()
                assert "progress" in json.loads(next(lines))
                process.send_signal(signal.SIGINT)
                assert process.wait(PATIENCE) == 130
        finally:
            process.kill()


def test_a_taken_port_is_an_error_that_names_the_cure(dovetile):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = dovetile("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert outcome.code == 2
    assert "--port" in outcome.err
