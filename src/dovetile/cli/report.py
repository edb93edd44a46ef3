"""How every command answers: one JSON object or plain lines, and an exit code."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping

from dovetile.cli.progress import ProgressBar
from dovetile.render.terminal import printable

EXIT_CODES = {"solved": 0, "error": 2, "stopped": 3, "ambiguous": 4, "impossible": 5}
INTERRUPTED = 130

_AT_ONCE = 10_000


def as_object(status: str, keys: Mapping[str, object]) -> int:
    """Print one JSON object on a line."""
    fields = [f"{_json(key)}: {_json(value)}" for key, value in {"status": status, **keys}.items()]
    ProgressBar.hide()
    print(f"{{{', '.join(fields)}}}")
    return EXIT_CODES[status]


def _json(value: object) -> str:
    """A long list is written in batches, between which Ctrl-C can strike."""
    import json

    if not isinstance(value, list) or len(value) <= _AT_ONCE:
        return json.dumps(value)
    batches = [json.dumps(value[n : n + _AT_ONCE])[1:-1] for n in range(0, len(value), _AT_ONCE)]
    return f"[{', '.join(batches)}]"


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
