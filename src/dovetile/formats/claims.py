"""Reading a packing answer's JSON as what it claims. Whether that is true is for ``verify`` to find."""

from __future__ import annotations

from typing import Any

from dovetile.errors import InputError, quoted
from dovetile.formats import documents
from dovetile.formats.answers import (
    Check,
    checked_integer,
    checked_list,
    placements_from_json,
    reason_from_json,
)
from dovetile.formats.files import decode, reading, unpacked
from dovetile.packing import Puzzle
from dovetile.packing.verifying import Claim

FORMAT = 1

_STATUSES = {"placements": "solved", "solutions": "solved", "reason": "impossible"}


def parse_claim(data: bytes, name: str, puzzle: Puzzle, check: Check = lambda: None) -> Claim:
    """``name`` is for messages, and ``check`` is called between steps."""
    with reading(name):
        document = documents.parse(decode(unpacked(data)), "answer.json")
        answer = document.content
        key = _key(answer)
        try:
            if key == "reason":
                return Claim(reason=reason_from_json(answer[key], puzzle, check))
            listed = checked_list(answer[key], "solutions") if key == "solutions" else [answer[key]]
            solutions = [placements_from_json(entry, puzzle, check) for entry in listed]
            if not solutions:
                raise InputError("the list of solutions is empty, so there is nothing to check")
        except InputError as error:
            error.line = document.line_of([key])
            raise
        covered = checked_integer(answer["covered"], "covered") if "covered" in answer else None
        proved = answer.get("proved_best", False)
        if not isinstance(proved, bool) or (proved and covered is None):
            raise InputError("proved_best is true or false, and goes with covered")
        return Claim(solutions, None, "hidden" in answer, covered, proved)


def _key(answer: Any) -> str:
    """The key under which the answer makes its claim."""
    if not isinstance(answer, dict):
        raise InputError(f"an answer is a JSON object, not {quoted(answer)}")
    if checked_integer(answer.get("format", FORMAT), "format") != FORMAT:
        raise InputError(f"this answer has format {answer['format']}, and this version reads {FORMAT}")
    keys = [key for key in _STATUSES if answer.get(key) is not None]
    if len(keys) > 1 and "reason" in keys:  # an empty list beside a reason claims nothing
        keys = [key for key in keys if answer[key] != []]
    if len(keys) != 1:
        has = " and ".join(keys) or "none of them"
        raise InputError(f"an answer has placements, solutions or a reason, and this has {has}")
    if answer.get("status", _STATUSES[keys[0]]) != _STATUSES[keys[0]] and "covered" not in answer:
        raise InputError(f"the status {quoted(answer['status'])} does not go with {keys[0]}")
    return keys[0]
