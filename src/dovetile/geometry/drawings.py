"""Cells as rows of text, and back.

Squares take a character each, and blank lines split a cube's layers. Hexagons stand two characters apart,
each row half a step from the next. Triangles take a character each and point down and up by turns: ``v`` and
``^`` say which way, and where a drawing has neither, the top left place points down.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from dovetile import limits
from dovetile.errors import InputError, quoted
from dovetile.geometry.grids import CUBE, HEX, TRIANGLE, Coordinates, Grid

_POINTING = {"v": 0, "V": 0, "▼": 0, "▽": 0, "^": 1, "▲": 1, "△": 1}
_SIZE = re.compile(r"\s*[0-9]{1,30}(\s*[xX×]\s*[0-9]{1,30}){1,2}\s*")


class TooSparse(InputError):
    """A drawing of the cells would be nearly all empty places, and huge."""


def parse_size(text: str) -> tuple[int, ...] | None:
    """The numbers in a size such as ``10x6``, or None where the text is no size."""
    return tuple(map(int, re.findall("[0-9]+", text))) if _SIZE.fullmatch(text) else None


def resembles_size(text: str) -> bool:
    """Whether the text was meant for a size, though it is none: ``10x``, ``10*6``, ``-3x4``, ``10``."""
    if not re.fullmatch(r"(?:[-+0-9.,xX×* ]|by){1,80}", text.strip()):
        return False
    digits = set(text) & set("0123456789")
    return bool(digits - set("01")) or text.strip() == "10" or bool(digits and set(text) & set("xX×"))


def box_of(grid: Grid, text: str) -> list[Coordinates] | None:
    """The cells of a size, or None for a drawing. A mistyped size, or the name of a file, is refused."""
    if size := parse_size(text):
        return grid.box((*size, 1) if grid is CUBE and len(size) == 2 else size)
    if resembles_size(text):
        raise InputError(f"{quoted(text)} is not a size, which is whole numbers as in 10x6 or 5x4x3")
    if re.fullmatch(r"[^\n]*\.(txt|csv|tsv|png|toml|json|xmpuzzle)\s*", text[-1000:], re.IGNORECASE):
        raise InputError(
            f"{quoted(text)} names a file, but a size, a drawing or a list of cells belongs here"
        )
    return None


def as_rows(drawing: str | Iterable[str]) -> list[str]:
    """A drawing's rows, whether it came as a list, as lines of text, or as one line with ``/`` between."""
    if isinstance(drawing, str):
        lines = drawing.strip("\r\n").splitlines()
        return lines[0].split("/") if len(lines) == 1 else lines
    rows = list(drawing) if isinstance(drawing, Iterable) else [drawing]
    for row in rows:
        if not isinstance(row, str):
            raise InputError(f"a drawing is rows of text, not {quoted(row)}; give cells as cells=[...]")
    return [row.rstrip("\r\n") for row in rows]  # the lines of an open file keep their ends


def empty_symbols(rows: Sequence[str]) -> set[str]:
    """The characters that stand for no cell in this drawing."""
    symbols = set().union(*rows) - {" "}
    if "." in symbols:
        return {".", " "}
    if len(symbols) == 2:
        for blank in "-_0":
            if blank in symbols:
                return {blank, " "}
    return {" "}


def read(grid: Grid, drawing: str | Iterable[str]) -> dict[Coordinates, str]:
    """Each cell of a drawing with its character, in reading order. Leading blanks keep their coordinates."""
    rows = as_rows(drawing)
    empty = empty_symbols(rows)
    check_arrows(grid, set().union(*rows) - empty)
    if grid is not CUBE:
        return from_places(grid, _marks(rows, empty))
    layers: list[list[str]] = [[]]
    for row in rows:
        if row.strip():
            layers[-1].append(row)
        elif layers[-1]:
            layers.append([])
    return {(*at, z): mark for z, layer in enumerate(layers) for at, mark in _marks(layer, empty).items()}


def check_arrows(grid: Grid, symbols: set[str]) -> None:
    """Refuse a drawing of triangles that point both ways, unless the grid is that of triangles."""
    if grid is not TRIANGLE and {_POINTING.get(symbol) for symbol in symbols} == {0, 1}:
        raise InputError(
            f"this is a drawing of triangles, but the grid is {grid.name}; give --grid triangle "
            '(grid = "triangle", or a Polyiamond), or draw the cells with #'
        )


def _marks(rows: Sequence[str], empty: set[str]) -> dict[Coordinates, str]:
    return {(c, r): mark for r, row in enumerate(rows) for c, mark in enumerate(row) if mark not in empty}


def from_places(grid: Grid, marks: dict[Coordinates, str]) -> dict[Coordinates, str]:
    """The cells of a flat grid that stand at these (column, row) places of a drawing."""
    if grid is HEX:
        phases = {(c - r) % 2 for c, r in marks}
        if len(phases) > 1:
            raise InputError("hexagons stand two characters apart, each row shifted by one, as in '#.#/.#.'")
        return {((c - r) // 2, r): mark for (c, r), mark in marks.items()}
    if grid is TRIANGLE:
        arrows = all(mark in _POINTING for mark in marks.values())
        phases = {(c - r - _POINTING[mark]) % 2 for (c, r), mark in marks.items()} if arrows else set()
        if len(phases) > 1:
            raise InputError("triangles point down and up by turns, along rows and columns, as in 'v^v/^v^'")
        phase = max(phases, default=0)
        return {((c - r - phase) // 2, r, (c - r - phase) % 2): mark for (c, r), mark in marks.items()}
    return marks


def place(grid: Grid, cell: Coordinates) -> tuple[int, int]:
    """The (column, row) at which a cell stands in a drawing; for a cube, within its layer."""
    if grid in (HEX, TRIANGLE):
        return 2 * cell[0] + cell[1] + grid.kind(cell), cell[1]
    return cell[0], cell[1]


def layout(grid: Grid, cells: Iterable[Coordinates]) -> list[list[list[Coordinates | None]]]:
    """The cells arranged as layers of rows of places, cropped to fit, with None at the empty places."""
    places = {(*place(grid, cell), cell[2] if grid is CUBE else 0): cell for cell in cells}
    if not places:
        return []
    columns, rows, layers = (range(min(axis), max(axis) + 1) for axis in zip(*places, strict=True))
    if len(columns) * len(rows) * len(layers) > limits.DRAWING_CHARACTERS:
        raise TooSparse("the cells lie too far apart to be drawn as text; ask for JSON instead")
    if grid is TRIANGLE and (columns.start - rows.start) % 2:
        columns = range(columns.start - 1, columns.stop)  # the top left place must point down
    return [[[places.get((c, r, z)) for c in columns] for r in rows] for z in layers]


def write(grid: Grid, marks: Mapping[Coordinates, str]) -> list[str]:
    """Rows that show each cell as its character, and dots elsewhere."""
    rows: list[str] = []
    for layer in layout(grid, marks):
        rows += ["", *("".join("." if cell is None else marks[cell] for cell in row) for row in layer)]
    return rows[1:]


def draw(grid: Grid, cells: Iterable[Coordinates]) -> list[str]:
    """Rows that show the cells as ``#``, or as ``v`` and ``^``."""
    return write(grid, {cell: "v^"[cell[2]] if grid is TRIANGLE else "#" for cell in cells})
