"""Telling a jigsaw's first piece from the title above it."""

from collections.abc import Mapping

from dovetile.formats.jigsaws.lines import Line, label_of
from dovetile.formats.lines import doubt
from dovetile.jigsaw.pieces import FLAT


def is_numbers(line: Line) -> bool:
    return all(isinstance(label_of(word), int) for word in line.fields)


def split_joined(rows: list[Line]) -> list[Line]:
    """Where the last piece is four characters with nothing between, each character is a label."""

    def is_joined(row: Line) -> bool:
        return len(row.fields) == 1 and len(row.fields[0]) == 4 and row.fields[0].isalnum()

    if not rows or not is_joined(rows[-1]):
        return rows
    joined = [row for row in rows if is_joined(row)]
    capitalised = [row for row in joined if row.text.isalpha() and row.text.istitle()]
    if len(joined) > 2 and capitalised == rows[:1]:
        raise doubt(rows[0].whole, "a title", "a piece", "start a title with #, or space the labels out")
    return [row._replace(fields=list(row.fields[0])) if is_joined(row) else row for row in rows]


def starts_pieces(row: Line, last: Line, uses: Mapping[str, int]) -> bool:
    """Whether a line above all pieces so far is one, whole or not. ``uses`` counts each word's lines.

    A word is surely a label if it is FLAT, holds a digit, or stands in another line too.
    """
    labels = sum(
        label_of(word) is FLAT or any(map(str.isdigit, word)) or uses.get(word.lower(), 0) > 1
        for word in row.fields
    )
    named_alike = (row.name is not None) == (last.name is not None)
    alike = named_alike and len(row.fields) == len(last.fields) >= 4
    if (alike and row.name is not None and not last.bracketed) or (row is last and len(row.fields) == 4):
        return True
    if (labels > 2 and 2 * labels > len(row.fields)) or (
        named_alike and labels == 2 == len(row.fields) - 1 and not is_numbers(last)
    ):
        return True
    words = sum(word.isalpha() and label_of(word) is not FLAT for word in row.fields)
    if not alike or (row.name is None and is_numbers(last) and words > 1):
        return False
    if not labels and row.name is not None and len(row.name) > len(last.name or "") + 2:
        return False  # as in "Author: John Q Public Jr"
    if labels == 2 and row.name is None:
        return True
    raise doubt(row.whole, "a title", "a piece", "start a title with #, or put a piece's sides in brackets")
