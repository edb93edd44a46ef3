"""The lines of a jigsaw file, taken apart. What they mean together is for ``reader``."""

import re
from collections.abc import Container, Hashable, Iterator, Sequence
from typing import NamedTuple

from dovetile.errors import InputError, quoted, unknown
from dovetile.formats import lines
from dovetile.jigsaw.pieces import FLAT

HEADINGS = ("format", "title", "pieces", "edge order", "match pairs", "size", "fit", "frame", "turn", "fixed")

_LISTS = ("pieces", "edge order", "match pairs", "fixed")  # headings that look like a piece
_DIRECTIONS = {
    word: number
    for number, words in enumerate(("north n top up", "east e right", "south s bottom down", "west w left"))
    for word in words.split()
}
_NUMBER = re.compile(r"[-+]?[0-9]{1,1000}(\.0{1,20})?")
_COMMENT = re.compile(r"(^|\s)(#|//)")
_COLON = re.compile("[:=]")
_DASH = re.compile("<->|[-↔=–]")
_QUOTED = re.compile(r'(?<![^\s,;\[])"(?:[^"]|"")*+"')
_QUOTES = "\"'“”‘’"


class Line(NamedTuple):
    """A heading and its text; or a piece's name, if it has one, and its fields."""

    number: int
    heading: str
    text: str
    name: str | None = None
    fields: Sequence[str] = ()
    bracketed: bool = False

    @property
    def whole(self) -> lines.Line:
        return lines.Line(self.number, self.text)

    @property
    def cells(self) -> list[str]:
        """The fields by column, as in a table, whose first cells may be empty."""
        return [""] * (len(self.text) - len(self.text.lstrip(",;"))) + list(self.fields)


def fields_of(text: str) -> list[str]:
    """Values split by commas or semicolons, or else by spaces."""
    masked = _masked(text)
    for separator in ";\t" if "," in masked else "":  # in such a table, a comma is part of its field
        if masked == text and text.count(separator) > 3 and text.count(",") < 3:
            return [field.strip() for field in text.strip(separator).split(separator)]
    if masked != text:
        separator = "[^,;]" if "," in masked or ";" in masked else r"\S"
        spans = re.finditer(f"(?<!{separator}){separator}{'*' if ',' in separator else '+'}", masked)
        fields = [_unquoted(text[span.start() : span.end()].strip()) for span in spans]
        drawn = [n for n, field in enumerate(fields) if field]
        return fields[drawn[0] : drawn[-1] + 1] if drawn else []
    if "," in text or ";" in text:
        fields = [field.strip().strip(_QUOTES) for field in text.replace(";", ",").split(",")]
        while fields and not fields[-1]:
            fields.pop()
        while fields and not fields[0]:
            del fields[0]
        return fields if len(fields) != 1 else fields[0].split()
    return [field.strip(_QUOTES) for field in text.split()]


def _masked(text: str) -> str:
    """The text, less the meaning of the signs within a field that is quoted as in CSV."""
    if '"' not in text or _QUOTED.fullmatch(text):  # a spreadsheet quotes a whole line that it did not split
        return text
    return _QUOTED.sub(lambda found: "_" * len(found[0]), text)


def _unquoted(field: str) -> str:
    return field[1:-1].replace('""', '"').strip() if _QUOTED.fullmatch(field) else field.strip(_QUOTES)


def label_of(word: str) -> Hashable:
    if word[:1].isalpha():
        return FLAT if word.upper() == "FLAT" else word
    number = word.replace("−", "-")
    return int(number.partition(".")[0]) if _NUMBER.fullmatch(number) else word


def line_of(number: int, text: str) -> Line | None:
    """None for a blank line or a comment."""
    text = text.strip().lstrip("\ufeff")
    if text.startswith(("#", "//")):
        return None
    if "#" in text or "//" in text:
        comment = _COMMENT.search(_masked(text), text.find("]") + 1)
        text = text[: comment.start()] if comment else text
    if not (text := text.rstrip(",; \t")):
        return None
    before, bracket, inside = text.rpartition("[")
    before = before.rstrip()
    if bracket and inside.endswith("]") and before[-1:] in ":=" and _heading(before[:-1]) not in _LISTS:
        return Line(number, "", text, before[:-1].strip() or None, fields_of(inside[:-1]), True)
    if bracket and inside.endswith("]") and not _COLON.search(before) and _heading(before) not in HEADINGS:
        fields = fields_of(inside[:-1])
        if len(fields) == 4 and "," in inside and not directions_in(fields):  # a piece without its colon
            return Line(number, "", text, before, fields, True)
    colon = _COLON.search(_masked(text))
    name, rest = (text[: colon.start()].strip(), text[colon.end() :].strip()) if colon else (None, text)
    heading = _heading(text if name is None else name)
    if heading in HEADINGS:
        return Line(number, heading, "" if name is None else rest)
    return Line(number, "", text, name, fields_of(rest))


def _heading(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").replace("-", " ").split())


def misspelt(line: Line) -> InputError | None:
    """The error for a line that is no piece and starts with nearly a heading."""
    error = unknown("heading", _heading(line.name or ""), HEADINGS)
    return error if "did you mean" in error.cause else None


def unbracketed(text: str) -> str:
    return text[1:-1] if text.startswith("[") and text.endswith("]") else text


def directions_in(fields: Sequence[str]) -> list[int] | None:
    """Which field is north, east, south and west, if the fields name each of those once."""
    named = [_DIRECTIONS.get(field.lower()) for field in fields]
    return [named.index(side) for side in range(4)] if all(named.count(n) == 1 for n in range(4)) else None


def pairs_in(text: str, words: Container[str]) -> Iterator[tuple[str, str]]:
    """The two words of each of ``a-b, c-d``. Where a word holds a dash, ``words`` tells where to cut."""
    for item in unbracketed(text).replace(";", ",").split(","):
        if not (item := item.strip()):
            continue
        one, _, other = item.partition("-")
        if one.isalnum() and other.isalnum():
            yield one, other
            continue
        if len(parts := item.split()) > 1 and all(_DASH.search(part, 1, len(part) - 1) for part in parts):
            yield from pairs_in(",".join(parts), words)
            continue
        dashes = _DASH.finditer(item) if len(item) < 1000 else ()
        cuts = [(item[: d.start()].strip(), item[d.end() :].strip()) for d in dashes]
        cuts = [
            (one.strip(_QUOTES), two.strip(_QUOTES)) for one, two in cuts if one and two and one[-1] != "-"
        ]
        if len(cuts) > 1:
            cuts = [cut for cut in cuts if cut[0] in words and cut[1] in words]
        if len(cuts) != 1:
            raise InputError(
                f"a match pair is two labels with a dash between, such as e1-e1c, not {quoted(item)}"
            )
        yield cuts[0]
