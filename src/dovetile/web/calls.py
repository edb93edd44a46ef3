"""One call from the page: its fields, checked as they are read, and the forms that results take."""

from __future__ import annotations

import json
from base64 import b64encode
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from dovetile.errors import InputError, Stopped, quoted, unknown
from dovetile.geometry.grid import Grid
from dovetile.geometry.grids import grid_named
from dovetile.search.budget import Budget, OnProgress

Json = dict[str, Any]
_T = TypeVar("_T")


class Call:
    """``progress`` is for every search that the call runs: it reports to the page, and cancels."""

    def __init__(self, fields: object, progress: OnProgress) -> None:
        if not isinstance(fields, dict):
            raise InputError(f"expected an object, not {quoted(fields)}")
        self.fields: Json = fields
        self.progress = progress
        self.budget = Budget(progress=progress)

    def get(self, key: str, kind: type[_T], default: _T | None = None) -> _T:
        """A field, which must be there unless it has a default."""
        value = self.fields.get(key)
        if value is None:
            value = default
        if not isinstance(value, kind):
            raise InputError(f"{key} cannot be {quoted(value)}")
        return value

    def part(self, key: str) -> Call:
        return Call(self.get(key, dict, {}), self.progress)

    def choice(self, key: str, among: Mapping[str, _T]) -> _T:
        word = self.get(key, str)
        if word not in among:
            raise unknown(key, word, among)
        return among[word]

    @property
    def grid(self) -> Grid:
        return grid_named(self.get("grid", str, "square"))


Handler = Callable[[Call], Json]


def finished(status: str) -> None:
    """Refuse to pass on a search that a limit ended."""
    if status == "stopped":
        raise Stopped("a limit ended the search, so nothing is proved")


def as_file(content: bytes | str | Json) -> Json:
    """A download."""
    if isinstance(content, dict):
        content = json.dumps(content) + "\n"
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    return {"data": b64encode(data).decode()}
