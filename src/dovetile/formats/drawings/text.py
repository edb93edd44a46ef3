"""Drawings as people save them: indented, titled, spaced out, or as a spreadsheet's fields."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from textwrap import dedent

from dovetile import limits
from dovetile.errors import InputError, quoted
from dovetile.formats.drawings.prose import Line, drawing_lines
from dovetile.geometry import drawings
from dovetile.geometry.cells import Coordinates
from dovetile.geometry.grid import Grid

Marks = dict[Coordinates, str]
Row = Sequence[str] | None  # None for a blank line

_LOOK_ALIKES = str.maketrans(
    {"\xa0": " ", "\u3000": " ", "\u202f": " ", "·": ".", "…": "...", "—": "--", "–": "-"}
    | dict.fromkeys("\ufeff\u200b\ufe0e\ufe0f\x1a\f")
)
_HOLLOW = "□☐▢◻⬜○░"  # empty beside one other symbol, as in ■□
_TRUTHS = re.compile(r"\b(?:(true|wahr|vrai)|false|falsch|faux)\b", re.IGNORECASE)  # a spreadsheet's ticks


def read_drawing(text: str, grid: Grid) -> Marks:
    """Each cell of a drawing with its symbol, in reading order."""
    return drawings.cells_at(grid, read_places(text, grid))


def read_places(text: str, grid: Grid, *, words: bool = False, prose: bool = True) -> list[Marks]:
    """For each layer, the symbols by column and row.

    With ``words``, a symbol is a word of any length. With ``prose``, a title and comments are passed over.
    """
    limits.cells(len(text) - sum(map(text.count, ' \t\n.,;0-_"' + _HOLLOW)))
    limits.within(len(text), limits.DRAWING_CHARACTERS, "characters in a drawing")
    limits.within(text.count("\n") + text.count("/"), limits.DRAWING_LINES, "lines in a drawing")
    text = _unfolded(text if words or text.isascii() else text.translate(_LOOK_ALIKES), words)
    lines = _lines(text) if prose else [Line(*pair) for pair in enumerate(text.strip("\n").split("\n"), 1)]
    rows = _rows(lines, grid, words)
    empty = {"", "."} if words else _empty_symbols(rows, lines)
    if len(text) > limits.CELLS or not limits.affords(len(text), limits.CELL_BYTES):
        symbols = Counter(chain.from_iterable(filter(None, rows)))
        limits.cells(symbols.total() - sum(symbols[blank] for blank in empty))
    if None not in rows:  # a spreadsheet has no blank lines, only rows of empty fields
        rows = [row if any(row or ()) else None for row in rows]
    return drawings.places_in(grid, rows, empty)


def has_layers(text: str) -> bool:
    """Whether a blank line splits the drawing."""
    return any(not line.text.strip(" ") for line in _lines(_unfolded(text, words=False)))


def _unfolded(text: str, words: bool) -> str:
    """A drawing on one line has ``/`` between its rows."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if words or "\n" in text.strip() else text.replace("/", "\n")


def _lines(text: str) -> list[Line]:
    text = _TRUTHS.sub(lambda found: "1" if found[1] else "0", text)
    return drawing_lines(re.sub(r'\A"?sep=."?\n', "//\n", text))


def _rows(lines: Sequence[Line], grid: Grid, words: bool) -> list[Row]:
    """Each line as its symbols, one for each place."""
    filled = [line.text for line in lines if line.text.strip()]
    if separator := _separator(filled):
        return [_fields(line, separator, words) if line.text.strip(" ") else None for line in lines]
    rows = dedent("\n".join(line.text.rstrip() for line in lines)).split("\n") if lines else []
    if words:
        return [row.split() or None for row in rows]
    for line, row in zip(lines, rows, strict=True):
        if "\t" in row:
            raise InputError(
                "this tab could be indentation or some empty cells; indent all rows alike, and use dots",
                line=line.number,
            )
    if not grid.text.has_gaps and not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]
    return [row or None for row in rows]


def _separator(rows: Sequence[str]) -> str | None:
    bare = [row.strip() for row in rows]
    for separator in "\t;,":
        if any(separator in row for row in bare):
            return separator
    if len({row.count("\t", 0, len(row.rstrip())) for row in rows}) > 1 and all(
        len(row) == 1 for row in bare
    ):
        return "\t"
    return "," if bare and all(len(row) > 1 and row[0] == row[-1] == '"' for row in bare) else None


def _fields(line: Line, separator: str, words: bool) -> list[str]:
    import csv

    try:
        fields = next(csv.reader([line.text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"cannot split this row into fields: {error}", line=line.number) from None
    fields = [field.strip() for field in fields]
    if words:
        return fields
    for n, field in enumerate(fields):
        if len(field) > 1:
            fields[n] = field = re.sub(r"^(\d+)[.,]0+$", r"\1", field)
            if len(field) > 1 and not (field.isalnum() and (len(set(field)) > 1 or field.isdigit())):
                raise InputError(
                    f"{quoted(field)} could be one cell or several; give each cell a field of its own",
                    line=line.number,
                )
    return fields


def _empty_symbols(rows: Sequence[Row], lines: Sequence[Line]) -> set[str]:
    symbols = set().union(*filter(None, rows)) - {"", " "}
    if "." in symbols:
        return {"", " ", "."}
    blanks = [blank for blank in "-_0" + _HOLLOW if blank in symbols]
    if blanks and len(symbols) > 2:
        raise InputError(
            f"{blanks[0]!r} could be a cell or an empty place; draw empty places as dots",
            line=next(line.number for line, row in zip(lines, rows, strict=True) if row and blanks[0] in row),
        )
    return {"", " ", *(blanks[:1] if len(symbols) == 2 else ())}
