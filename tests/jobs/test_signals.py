"""Real processes, ended in every way."""

import json
import random
import signal
import subprocess
import sys
import time

import pytest

from dovetile import jobs
from tests.jobs.problems import BEDLAM, BEDLAM_JSON, queens, queens_text, started
from tests.jobs.samples import stored

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture
def start(file):
    processes = []

    def start(*arguments, **options):
        processes.append(started(*arguments, "--checkpoint", file, "--json", **options))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


def work_recorded(file):
    return jobs.status(file).seconds if file.exists() else 0


def wait_for_progress(process, file, beyond=0):
    deadline = time.monotonic() + 120
    while process.poll() is None and work_recorded(file) <= beyond:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_the_count_is_exact_after_kills_at_random_moments(start, file):
    rng, totals = random.Random(), []
    for threads in (1, 2, 1, 3, 1):
        before = work_recorded(file)
        process = start("count", BEDLAM, "--threads", threads)
        time.sleep(rng.uniform(0, 0.3))
        if threads != 3:  # that one dies as it starts
            wait_for_progress(process, file, before)
            time.sleep(rng.uniform(0, 0.1))
        process.kill()
        process.wait()
        found = jobs.status(file)
        assert not found.running
        totals.append(found.counts["total"])
    assert totals == sorted(totals) and totals[0] < 460464 and totals[-1] > 0
    assert json.loads(start("count", BEDLAM).communicate()[0]) == BEDLAM_JSON


def test_a_kill_in_the_middle_of_a_save_is_undone(file):
    file.write_bytes(data := stored("queens-1"))
    script = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA cache_size = 1")
database.execute("UPDATE parts SET rest = zeroblob(100000)")
os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", script, file], check=False).returncode == -9
    assert file.read_bytes() != data
    assert jobs.count(queens(8), checkpoint=file) == 92


@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_saves_and_says_how_to_resume(dovetile, start, file, name, code):
    command = "census", "--cells", 19
    process = start(*command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_for_progress(process, file)
    assert jobs.status(file).running
    second = dovetile(*command, "--checkpoint", file)
    assert second.code == 2 and "in use by another run" in second.err
    process.send_signal(getattr(signal, name))
    out, err = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["status"], err) == (code, "stopped", "")
    assert "run the same command again to resume" in out
    assert sum(jobs.status(file).counts.values()) > 0
    assert [path.name for path in file.parent.iterdir()] == [file.name]


def test_a_time_out_says_how_to_resume(dovetile, file):
    file.write_bytes(stored("census-1"))
    outcome = dovetile("census", "--cells", 8, "--heesch", "--checkpoint", file, "--timeout", 0)
    assert outcome.code == 3
    assert "resuming from" in outcome.err and "run the same command again" in outcome.err


def test_a_failed_write_is_reported_and_loses_nothing(start, file, tmp_path, monkeypatch):
    import resource

    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # or the limit would leave .pyc files cut short

    def full_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    (text := tmp_path / "queens.dlx").write_text(queens_text(8))
    new = start("cover", text, "--count", preexec_fn=full_disk)
    assert "cannot write" in json.loads(new.communicate()[0])["message"]
    assert list(tmp_path.iterdir()) == [text]

    file.write_bytes(stored("soma-1"))
    before, soma = jobs.status(file), ["count", "--pieces", "soma", "--region", "3x3x3"]
    process = start(*soma, preexec_fn=full_disk)
    assert "cannot write the checkpoint" in json.loads(process.communicate()[0])["message"]
    assert process.returncode == 2
    assert jobs.status(file) == before
    assert json.loads(start(*soma).communicate()[0])["total"] == "11520"
