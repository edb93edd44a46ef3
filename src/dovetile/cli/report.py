"""How every command answers: one JSON object or plain lines, and an exit code."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TextIO

from dovetile.cli.progress import ProgressBar
from dovetile.words import printable

EXIT_CODES = {"solved": 0, "error": 2, "stopped": 3, "ambiguous": 4, "impossible": 5}
_AT_ONCE = 10_000


class OutputError(Exception):
    """Standard output takes no more. The argument is the system's error number."""


class _State:
    answered = False  # whether the command has printed its one JSON object


def begin() -> None:
    _State.answered = False


@contextmanager
def printing() -> Iterator[None]:
    """A block that writes to standard output."""
    ProgressBar.hide()
    if sys.stdout is None:
        raise OutputError(errno.EBADF)
    try:
        yield
    except OSError as error:
        raise OutputError(error.errno) from None


def flush() -> None:
    with printing():
        sys.stdout.flush()


def as_object(status: str, keys: Mapping[str, object], *, last: bool = True) -> int:
    """Print one JSON object on a line. In a listing it is not the ``last``."""
    fields = [f"{_json(key)}: {_json(value)}" for key, value in {"status": status, **keys}.items()]
    _State.answered = last
    return as_lines(status, [f"{{{', '.join(fields)}}}"])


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
        with printing():
            print(line)
    return EXIT_CODES[status]


def notice(message: str) -> None:
    """Say something beside the answer, on standard error."""
    ProgressBar.hide()
    if sys.stderr is not None:
        try:
            print(f"dovetile: {printable(message)}", file=sys.stderr)
        except OSError:  # there is nowhere left to say so
            discard(sys.stderr)


def failure(status: str, message: str, as_json: bool) -> int:
    """Say why the command ends. After the answer's own object, that goes to standard error."""
    if as_json and not _State.answered:
        return as_object(status, {"message": message})
    notice(message)
    return EXIT_CODES[status]


def discard(stream: TextIO | None) -> None:
    """Drop what a broken stream still holds, which Python would otherwise complain of at exit."""
    with suppress(OSError):
        if stream is not None:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
