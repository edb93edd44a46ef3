"""The command line as a real process."""

import os
import signal
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "dovetile"]


def started(*arguments, before=lambda: None, **options):
    """``before`` runs in the child. Its output is piped unless the options say otherwise."""
    if os.name != "posix":
        pytest.skip("needs POSIX signals and limits")

    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
        before()

    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], preexec_fn=prepare, **options)


def ended(process):
    try:
        out, err = process.communicate(timeout=120)
    finally:
        process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def limited(name, amount, *arguments):
    """Run under one of the system's resource limits."""
    resource = pytest.importorskip("resource")
    if "LD_PRELOAD" in os.environ or sys.platform != "linux":
        pytest.skip("a resource limit needs plain Linux")
    return ended(
        started(*arguments, before=lambda: resource.setrlimit(getattr(resource, name), (amount,) * 2))
    )


def capped(*arguments):
    """Run in 1 GB."""
    return limited("RLIMIT_AS", 2**30, *arguments)
