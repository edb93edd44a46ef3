"""TOML and JSON as plain data, with the means to find a key's line again."""

import json
import re
from collections.abc import Sequence
from itertools import accumulate, islice
from typing import Any, NamedTuple

from dovetile import limits
from dovetile.errors import InputError, quoted

Keys = Sequence[str | int]

_TEXTS_AND_COMMENTS = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'{3}(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*?$''',
    re.DOTALL | re.MULTILINE,
)
_DEPTH = {"[": 1, "{": 1, "]": -1, "}": -1}


class Document(NamedTuple):
    content: Any
    text: str
    is_json: bool

    def line_of(self, keys: Keys) -> int | None:
        """The line on which the value under these keys starts, as nearly as a search of the text can tell."""
        at: int | None = None
        name = ""
        for key in keys:
            found = self._entry(name, key, at or 0) if isinstance(key, int) else self._key(key, at or 0)
            if found is None:
                break
            at, name = found, str(key)
        return None if at is None else self.text.count("\n", 0, at) + 1

    def _key(self, key: str, start: int) -> int | None:
        word = "[-_ ]?".join(map(re.escape, re.sub("[-_ ]", "", key)[:100]))
        if self.is_json:
            pattern = rf'"{word}"\s*:'
        else:
            pair = rf"""["']?{word}["']?[ \t]*=(?: *["']{{3}}\n)?"""
            pattern = rf"(?:^|[{{,])[ \t]*+(?:{pair}|\[\[? *{word} *\])"
        found = re.compile(pattern, re.IGNORECASE | re.MULTILINE).search(self.text, start)
        return found.end() if found else None

    def _entry(self, name: str, number: int, start: int) -> int | None:
        """Where a table of a list starts, be it under a heading or in braces."""
        heading = re.compile(rf"^[ \t]*+\[\[ *{re.escape(name)} *\]\]", re.IGNORECASE | re.MULTILINE)
        if found := next(islice(heading.finditer(self.text), number, None), None):
            return found.start()
        depth = 0
        for brace in re.compile("[{}]").finditer(self.text, start):
            depth += _DEPTH[brace[0]]
            if depth == 1 and brace[0] == "{" and (number := number - 1) < 0:
                return brace.start()
        return None


def parse(text: str, name: str = "") -> Document:
    """JSON if the text or the file's name says so, and otherwise TOML."""
    if not text.strip():
        raise InputError("the file is empty")
    _check_limits(text)
    if text.lstrip().startswith("{") or name.lower().endswith(".json"):
        return Document(_from_json(text), text, is_json=True)
    return Document(_from_toml(text), text, is_json=False)


def has_comments(text: str) -> bool:
    """Whether a ``#`` stands outside the strings of this TOML."""
    return any(found.startswith("#") for found in _TEXTS_AND_COMMENTS.findall(text))


def _check_limits(text: str) -> None:
    bare = _TEXTS_AND_COMMENTS.sub("", text)
    brackets = re.sub(r"[^\[\]{}]+", "", bare).replace("[]", "")
    too_deep = any(depth >= limits.NESTING for depth in accumulate(map(_DEPTH.__getitem__, brackets)))
    if too_deep or re.search(rf"(?:\.[\w \t-]*+){{{limits.NESTING}}}", bare):
        raise InputError(f"the file is nested more deeply than the limit of {limits.NESTING}")
    if re.search(rf"\w{{{limits.DIGITS + 1}}}", bare):
        raise InputError(f"a number or key is longer than the limit of {limits.DIGITS} characters")


def _from_json(text: str) -> Any:
    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        made: dict[str, Any] = {}
        for key, value in pairs:
            if key in made:
                raise InputError(f"the key {quoted(key)} is given twice")
            made[key] = value
        return made

    try:
        return json.loads(text, object_pairs_hook=table, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {_cause(error.msg, text)}", line=error.lineno) from None


def _from_toml(text: str) -> Any:
    import tomllib

    try:
        return tomllib.loads(text)
    except ValueError as error:
        if "\xa0" in text:  # web pages and word processors put no-break spaces round the signs
            return _from_toml(text.replace("\xa0", " "))
        cause, _, place = str(error).partition(" (at ")
        if "=" not in text:
            raise InputError(
                "this is not a puzzle file; if it is a drawing of a region, give it as --region with --pieces"
            ) from None
        line = re.match(r"line (\d+)", place)
        number = int(line[1]) if line else text.rstrip().count("\n") + 1
        raise InputError(f"not valid TOML: {_cause(cause, text)}", line=number) from None


def _cause(message: str, text: str) -> str:
    hint = '; curly quotes must be plain ones (")' if re.search("[=:] *[“”„]", text) else ""
    return message[:1].lower() + message[1:200] + hint
