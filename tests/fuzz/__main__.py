"""Fuzz one reader with atheris: ``python -m tests.fuzz READER [-max_total_time=60 ...]``.

It needs the ``fuzz`` dependency group. Add each input that it finds to ``test_findings.py``.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["dovetile"]):
    import dovetile.formats.burrtools  # noqa: F401 (imported late otherwise, and so not watched)
    from dovetile import DovetileError, limits
    from tests.fuzz.readers import READERS

if len(sys.argv) < 2 or sys.argv[1] not in READERS:
    sys.exit(f"name a reader: {', '.join(READERS)}")
read, seeds = READERS[sys.argv[1]]
limits.CELLS = 20_000  # a large region is allowed, but takes the time of thousands of small ones


def one_input(data):
    with suppress(DovetileError):
        read(data)


with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(seeds):
        Path(corpus, str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], corpus, "-max_total_time=60", "-timeout=20", *sys.argv[2:]], one_input)
    atheris.Fuzz()
