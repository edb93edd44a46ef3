"""What every command shares: errors, exits, signals, the terminal, and a light start."""

import json
import os
import signal
import subprocess
import sys

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")

SMALL = ("--pieces", "pentominoes", "--region", "20x3")
LONG = ("--pieces", "one-sided-pentominoes", "--region", "10x9")


def on_terminal(arguments, until=None, **variables):
    """What a command shows, and its exit code. Ctrl-C is pressed once ``until`` appears."""
    import pty

    ours, theirs = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    process = subprocess.Popen(
        [sys.executable, "-m", "dovetile", *arguments],
        stdout=theirs,
        stderr=theirs,
        env={**environment, "TERM": "xterm-256color", **variables},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal:
        try:
            while chunk := terminal.read(4096):
                shown += chunk
                if until and until.encode() in shown:
                    process.send_signal(signal.SIGINT)
                    until = None
        except OSError:  # how Linux ends a terminal
            pass
    return shown.decode(), process.wait()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["slove"], "solve"),
        (["solve", "--regoin", "4x4"], "--region"),
        (["solve", "missing.toml"], "missing.toml"),
        (["count", *SMALL, "--threads", "0"], "threads"),
        (["count", *SMALL, "--timeout", "-1"], "timeout"),
        (["count", "--pieces", "pentominos", "--region", "20x3"], "pentominoes"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(dovetile, arguments, cause):
    plain, as_json = dovetile(*arguments), dovetile(*arguments, "--json")
    assert (plain.code, plain.out, plain.err.count("\n")) == (2, "", 1) and cause in plain.err
    assert (as_json.code, as_json.json["status"]) == (2, "error") and cause in as_json.json["message"]


def test_every_command_has_help(dovetile):
    commands = dovetile("--help").out.split("Commands:\n")[1].splitlines()
    assert len(commands) > 10
    for name in (line.split()[0] for line in commands):
        shown = dovetile(name, "--help")
        assert shown.code == 0 and "--json" in shown.out


def test_a_timeout_proves_nothing(dovetile):
    stopped = dovetile("count", *LONG, "--timeout", 0.05, "--json")
    assert (stopped.code, stopped.json["status"]) == (3, "stopped")


def test_cells_far_apart_are_solved_but_not_drawn(dovetile, tmp_path):
    puzzle = {"region": [[0, 0], [10**6, 10**6]], "pieces": [{"shape": "#", "count": 2}]}
    (tmp_path / "far.json").write_text(json.dumps(puzzle))
    assert len(dovetile("solve", tmp_path / "far.json", "--json").json["placements"]) == 2
    shown = dovetile("solve", tmp_path / "far.json", "-o", tmp_path / "far.png")
    assert shown.code == 0 and "too far apart" in shown.out and "[[1000000, 1000000]]" in shown.out


@posix
def test_a_long_count_shows_progress_and_ends_at_ctrl_c():
    shown, code = on_terminal(["count", *LONG, "--timeout", "60"], until="nodes/s")
    assert code == 130 and "interrupted" in shown and "Traceback" not in shown


@posix
def test_colour_is_for_terminals_that_want_it(dovetile):
    assert "\x1b[" in on_terminal(["solve", *SMALL])[0]
    assert on_terminal(["solve", *SMALL], NO_COLOR="1")[0].split() == dovetile("solve", *SMALL).out.split()


@pytest.mark.parametrize(
    "command", [["solve", *SMALL], ["count", *SMALL], ["solve", "examples/cut-chessboard.toml"]]
)
def test_a_small_puzzle_loads_no_heavy_library(command):
    script = "import sys; from dovetile import cli; cli.run(sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, *command], text=True).split()
    heavy = {"PIL", "distributed", "ezdxf", "highspy", "numpy", "resvg_py", "sqlite3", "tomlkit"}
    assert "dovetile.packing" in loaded and heavy.isdisjoint(loaded)


def test_json_before_the_command_is_told_where_to_go(dovetile):
    refused = dovetile("--json", "solve", *SMALL)
    assert refused.code == 2 and "after the command" in refused.json["message"]
