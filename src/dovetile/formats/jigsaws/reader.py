"""Jigsaw files: named pieces with their match pairs, or four labels a line. See ``docs/jigsaw.md``."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from dovetile import limits
from dovetile.errors import InputError, quoted, unknown
from dovetile.formats.files import Path, read_text, source_name
from dovetile.formats.jigsaws import lines as syntax
from dovetile.formats.jigsaws.lines import Line, label_of
from dovetile.formats.jigsaws.titles import is_numbers, split_joined, starts_pieces
from dovetile.formats.lines import accounting, doubt, pass_over, question_in, without_exponents
from dovetile.geometry.drawings import parse_size
from dovetile.jigsaw.by_label.labels import checked_fit
from dovetile.jigsaw.model import checked_size
from dovetile.jigsaw.pieces import FLAT, JigsawPiece, OrientedPiece
from dovetile.jigsaw.puzzle import EdgePuzzle
from dovetile.search.budget import Budget, paced

_FIXED = re.compile(r"(.+?)@ *([0-9]{1,9}) *, *([0-9]{1,9})(?: *, *([0-9]{1,9}))?")
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_NAME_COLUMNS = ("name", "piece", "tile", "id")


def read_jigsaw(
    path: Path, settings: Mapping[str, Any] | None = None, budget: Budget | None = None
) -> EdgePuzzle:
    with accounting(source_name(path)):
        return parse_jigsaw(read_text(path), settings, budget)


def parse_jigsaw(
    text: str, settings: Mapping[str, Any] | None = None, budget: Budget | None = None
) -> EdgePuzzle:
    """The puzzle in a file's text. ``settings`` are arguments of ``EdgePuzzle`` that overrule the file's, but
    for ``fixed``, which is a list such as ``["A@0,0,1"]`` and adds to the file's.
    """
    reader = _Reader(budget or Budget())
    reader.read(text)
    settings = {**reader.settings, **(settings or {})}
    places = [*reader.places, *((None, place) for place in settings.pop("fixed", ()))]
    if reader.pairs:
        settings["fit"] = reader.pairs
    return EdgePuzzle(reader.pieces.values(), fixed=_fixed(places, reader.pieces), **settings)


def frame_of(word: str) -> Hashable:
    return word.lower() if word.lower() in ("flat", "none") else label_of(word)


@contextmanager
def _at(line: int | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.line = error.line or line
        raise


class _Labels(dict[str, Hashable]):
    def __missing__(self, word: str) -> Hashable:
        label = self[word] = label_of(word)
        return label


class _Reader:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.pieces: dict[str, JigsawPiece] = {}
        self.settings: dict[str, Any] = {}
        self.pairs: list[tuple[Hashable, Hashable]] = []
        self.places: list[tuple[int | None, str]] = []
        self._labels = _Labels()
        self._header: list[str] = []  # a table's column names

    def read(self, text: str) -> None:
        limits.within_memory(text.count("\n"), 2 * limits.CELLS, "lines", limits.JIGSAW_LINE_BYTES)
        rows: list[Line] = []
        headings: list[Line] = []
        for number, words in enumerate(
            paced(without_exponents(question_in(text)).split("\n"), self.budget), 1
        ):
            if not (line := syntax.line_of(number, words)):
                continue
            under_pairs = headings and headings[-1].heading == "match pairs"
            under_pairs = under_pairs and (not rows or rows[-1].number < headings[-1].number)
            if under_pairs and not line.heading and line.name is None and not is_numbers(line):
                line = line._replace(heading="match pairs")
            (headings if line.heading else rows).append(line)
        for line in paced(headings, self.budget):
            with _at(line.number):
                self._heading(line)
        self._pieces(self._under_title(split_joined(rows)))
        for line in paced(headings, self.budget, 64):
            with _at(line.number):
                self._heading_about_pieces(line)

    def _set(self, name: str, value: object) -> None:
        if self.settings.setdefault(name, value) != value:
            raise InputError(f"the {name} is given twice, differently")

    def _heading(self, line: Line) -> None:
        word = line.text.strip("\"'")
        if line.heading == "format" and word != "1":
            raise InputError(f"this version of Dovetile reads format 1, not {quoted(word)}")
        if line.heading == "size":
            self._set("size", checked_size(word))
        elif line.heading == "fit":
            self._set("fit", checked_fit(word.lower()))
        elif line.heading == "frame":
            self._set("frame", frame_of(word))
        elif line.heading == "turn":
            if word.lower() not in _ANSWERS:
                raise InputError(f"turn is yes or no, not {quoted(word)}")
            self._set("turn", _ANSWERS[word.lower()])
        elif line.heading == "fixed":
            self.places += [(line.number, place) for place in line.text.split(";")]
        elif line.heading == "edge order":
            fields = syntax.fields_of(syntax.unbracketed(word))
            if len(fields) != 4 or not (order := syntax.directions_in(fields)):
                raise InputError(f"the edge order must name north, east, south and west, not {quoted(word)}")
            self._set("edge order", order)

    def _heading_about_pieces(self, line: Line) -> None:
        if line.heading == "match pairs":
            for one, other in syntax.pairs_in(line.text, self._labels):
                self.pairs.append((label_of(one), label_of(other)))
        elif line.heading == "pieces" and line.text.startswith("["):
            names = syntax.fields_of(syntax.unbracketed(line.text))
            for name in names:
                if name not in self.pieces:
                    raise InputError(f"piece {quoted(name)} is listed, but no line gives its sides")
            if unlisted := self.pieces.keys() - set(names):
                raise InputError(f"piece {quoted(min(unlisted))} has sides, but is not in this list")

    def _under_title(self, rows: list[Line]) -> list[Line]:
        """The rows from the first piece on. Above it may stand prose, a size, and the columns' names."""
        words = Counter(word.lower() for row in rows[:2000] for word in set(row.fields))
        for start, row in enumerate(paced(rows, self.budget)):
            with _at(row.number):
                if row.bracketed or (row.name is not None and "[" in row.text):
                    return rows[start:]
                if columns := syntax.directions_in(row.fields):
                    self._set("edge order", [sorted(columns).index(column) for column in columns])
                    self._header = [cell.lower() for cell in row.cells]
                elif row.name is None and len(row.fields) == 2 and is_numbers(row):
                    self._set("size", checked_size([label_of(word) for word in row.fields[::-1]]))
                elif len(row.text) < 100 and parse_size(row.text):
                    self._set("size", checked_size(row.text))
                elif row.name is None and list(row.fields) == [str(len(rows) - start - 1)]:
                    pass_over(row.whole, "the number of pieces")
                elif starts_pieces(row, rows[-1], words):
                    return rows[start:]
                elif row.name is not None and (error := syntax.misspelt(row)):
                    raise error
                else:
                    pass_over(row.whole, "a title")
        raise InputError("there are no pieces; write one a line, as A: [FLAT, e1, e5, FLAT] or as 0 1 5 0")

    def _pieces(self, rows: Sequence[Line]) -> None:
        limits.within(len(rows), limits.CELLS, "pieces")
        order = self.settings.pop("edge order", range(4))
        naming, columns = self._columns(rows)
        for count, row in enumerate(paced(rows, self.budget), 1):
            name, fields = row.name or str(count), row.fields
            if columns:
                cells = dict(enumerate(row.cells))
                name, fields = cells.get(naming) or name, [cells.get(column, "") for column in columns]
            if len(fields) != 4 or "" in fields or _has_stray_bracket(row):
                with _at(row.number):
                    raise _not_a_piece(row, fields)
            if row is rows[-1] and name.lower() in ("total", "sum") and self._header:
                raise doubt(row.whole, "a piece", "the table's totals", "delete it, or rename the piece")
            if name in self.pieces:
                raise InputError(f"there are two pieces named {quoted(name)}", line=row.number)
            self.pieces[name] = JigsawPiece(name, [self._labels[fields[side]] for side in order])
        if all(row.name is None and not row.bracketed for row in paced(rows, self.budget)):
            self._check_numbers(rows)

    def _columns(self, rows: Sequence[Line]) -> tuple[int, Sequence[int]]:
        """In a table with more than the sides: the column of the names, or -1, and those of the sides."""
        header, first = self._header, rows[0]
        if first.name is not None or first.bracketed:
            return -1, ()
        if len(header) > 4 and (sides := syntax.directions_in(header)):
            named = [column for column, word in enumerate(header) if word in _NAME_COLUMNS]
            if max(sides) < len(first.cells) <= len(header) or (named and len(header) == 5):  # else prose
                return named[0] if named else -1 if 0 in sides else 0, sorted(sides)
        if len(first.fields) != 5:
            return -1, ()
        names = {row.fields[0] for row in paced(rows, self.budget) if len(row.fields) == 5 and not row.name}
        start = len(first.cells) - 5
        return (start, range(start + 1, start + 5)) if 1 < len(rows) == len(names) else (-1, ())

    def _check_numbers(self, rows: Sequence[Line]) -> None:
        """Among numbers, a word is a slip of the pen."""
        words: list[tuple[int, str]] = []
        numbers = 0
        for row, piece in zip(paced(rows, self.budget), self.pieces.values(), strict=True):
            for side in piece.sides:
                if isinstance(side, str):
                    words.append((row.number, side))
                elif side is not FLAT and side != 0:
                    numbers += 1
        if 0 < len(words) < numbers:
            line, word = words[0]
            raise InputError(f"{quoted(word)} is not a whole number, like the others", line=line)


def _has_stray_bracket(row: Line) -> bool:
    return not row.bracketed and ("[" in row.text or "]" in row.text)


def _not_a_piece(row: Line, sides: Sequence[str]) -> InputError:
    if not row.bracketed and row.name is not None and (error := syntax.misspelt(row)):
        return error
    if _has_stray_bracket(row):
        return InputError(f"write a piece as A: [FLAT, e1, e5, FLAT], not {quoted(row.text)}")
    if "" in sides:
        return InputError(f"a side is left empty in {quoted(row.text)}; a flat one is 0 or FLAT")
    return InputError(f"a piece has 4 sides, but {quoted(row.text)} gives {len(sides)}")


def _fixed(
    places: Iterable[tuple[int | None, str]], pieces: Mapping[str, JigsawPiece]
) -> dict[tuple[int, int], OrientedPiece]:
    fixed = {}
    for line, text in places:
        with _at(line):
            if len(text) > 1000 or not (found := _FIXED.fullmatch(text.strip())):
                raise InputError(
                    f"fix a piece as NAME@COLUMN,ROW or NAME@COLUMN,ROW,TURNS, not {quoted(text)}"
                )
            name, place = found[1].strip(), (int(found[2]), int(found[3]))
            if name not in pieces:
                raise unknown("piece", name, list(pieces)[:1000])
            if place in fixed:
                raise InputError(f"two pieces are fixed at column {place[0]}, row {place[1]}")
            fixed[place] = OrientedPiece(pieces[name], int(found[4] or 0))
    return fixed
