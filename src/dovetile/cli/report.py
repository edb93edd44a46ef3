"""How every command answers: one JSON object or plain lines, and an exit code."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping

from dovetile.cli.progress import ProgressBar
from dovetile.render.terminal import printable

EXIT_CODES = {"solved": 0, "error": 2, "stopped": 3, "ambiguous": 4, "impossible": 5}
INTERRUPTED = 130


def as_object(status: str, keys: Mapping[str, object]) -> int:
    """Print one JSON object on a line."""
    import json

    ProgressBar.hide()
    print(json.dumps({"status": status, **keys}))
    return EXIT_CODES[status]


def as_lines(status: str, lines: Iterable[str]) -> int:
    """Print lines for a person. Users' own text must have gone through ``printable``."""
    for line in lines:
        ProgressBar.hide()
        print(line)
    return EXIT_CODES[status]


def notice(message: str) -> None:
    """Say something beside the answer, on standard error."""
    ProgressBar.hide()
    print(f"dovetile: {printable(message)}", file=sys.stderr)


def failure(status: str, message: str, as_json: bool) -> int:
    if as_json:
        return as_object(status, {"message": message})
    notice(message)
    return EXIT_CODES[status]
