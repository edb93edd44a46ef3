"""However a command ends, nothing is lost and there is no traceback."""

import json
import os
import signal
import subprocess
import sys

import pytest

from tests.processes import ended, started

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals, fork and /dev/full")
SOMA = "examples/soma.toml"


@pytest.mark.parametrize("command", [["solve", SOMA], ["solve", SOMA, "--json"], ["nope", "--json"], ["-h"]])
def test_a_full_output_gets_one_line(command):
    with open("/dev/full", "w") as full:
        failed = ended(started(*command, stdout=full))
    assert (failed.returncode, failed.stderr.count("\n")) == (2, 1) and "standard output" in failed.stderr


def test_a_closed_output_gets_one_line_and_the_picture_is_still_drawn(tmp_path):
    failed = ended(started("solve", SOMA, "-o", tmp_path / "x.svg", before=lambda: os.close(1)))
    assert (failed.returncode, failed.stderr.count("\n")) == (2, 1) and (tmp_path / "x.svg").exists()


def test_a_closed_error_stream_costs_no_answer():
    done = ended(started("count", SOMA, "--json", before=lambda: os.close(2)))
    assert (done.returncode, json.loads(done.stdout)["total"]) == (0, "11520")


def test_a_reader_that_has_seen_enough_gets_silence():
    process = started("solve", SOMA, "--all")
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait(60)) == ("", 141)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_while_a_picture_is_drawn_keeps_the_answer(tmp_path, number):
    window = ["plane", "L", "--moves", "flip", "--size", "200x200"]
    process = started(*window, "--json", "-o", tmp_path / "x.png")
    assert json.loads(process.stdout.readline())["status"] == "solved"
    process.send_signal(number)
    done = ended(process)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (128 + number, "", [])


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_during_a_best_cover_shows_the_best_so_far(dovetile, tmp_path, monkeypatch, number):
    from dovetile.packing.most.partial_cover import PartialCover

    monkeypatch.setattr(PartialCover, "improve", lambda *_: signal.raise_signal(number))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    puzzle = ["--pieces", "X", "--reuse", "--region", "30x30"]
    try:
        cut_short = dovetile("solve", *puzzle, "--most", "--json", "-o", tmp_path / "x.svg")
    finally:
        signal.signal(signal.SIGINT, before)
    assert (cut_short.code, cut_short.json["status"]) == (128 + number, "stopped")
    assert cut_short.json["covered"] > 600 and [path.name for path in tmp_path.iterdir()] == ["x.svg"]
    (tmp_path / "a.json").write_text(cut_short.out)
    assert dovetile("verify", *puzzle, tmp_path / "a.json").code == 0


FORKING = """
import os, dovetile as dt
listing = dt.Puzzle("5x4x3", dt.PENTOMINOES).solutions(threads=2)
for _ in range(500):
    next(listing)
if not os.fork():
    try:
        next(listing)
    except dt.DovetileError as error:
        print(error, flush=True)
    os._exit(0)
os.wait()
print(len(next(listing)))
"""


def test_a_listing_raises_in_a_forked_child_and_goes_on_in_the_parent():
    out = subprocess.run([sys.executable, "-c", FORKING], capture_output=True, text=True, timeout=60).stdout
    assert "before a fork" in out and out.endswith("12\n")
