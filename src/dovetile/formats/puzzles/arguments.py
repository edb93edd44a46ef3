"""A puzzle from the short forms of ``--pieces`` and ``--region``. The commonest load no file reader."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from dovetile.errors import InputError
from dovetile.formats.drawings import pieces as piece_lists
from dovetile.formats.drawings.pieces import Listed
from dovetile.geometry import drawings
from dovetile.geometry.cells import Coordinates
from dovetile.geometry.grid import Grid
from dovetile.geometry.grids import usual_grid
from dovetile.geometry.shapes import shape_on
from dovetile.packing.pieces import Piece


def region_cells(value: str, grid: Grid | None = None) -> tuple[Grid, list[Coordinates]]:
    """The grid and cells of a size, a file or a drawing. Without ``grid``, the value decides it."""
    if size := drawings.parse_size(value):
        grid = grid or usual_grid(size)
        return grid, grid.box(size)
    from dovetile.formats.drawings.shapes import cells_in, likely_grid

    with _drawing_of(value, "--region") as text:
        grid = grid or likely_grid(text)
        marks = cells_in(text, grid)
    return grid, list(marks)


def pieces_and_region(
    pieces: str, region: str, grid: Grid | None
) -> tuple[list[Piece], Grid, list[Coordinates] | str]:
    """The pieces of a list of sets, names, drawings and files, and a region on the same grid.

    A size stays a size, since a puzzle would check and sort a list of its cells.
    """
    words = [word.strip() for word in pieces.split(",") if word.strip()]
    if not words:
        raise InputError("--pieces is empty; try --pieces pentominoes")
    stock = [_stock(word) for word in words]
    grid = grid or piece_lists.grid_among(p for found in stock for p in found)
    cells: list[Coordinates] | str = region
    if size := drawings.parse_size(region):
        grid = grid or usual_grid(size)
    else:
        grid, cells = region_cells(region, grid)
    listed = [
        piece for word, found in zip(words, stock, strict=True) for piece in found or _drawn(word, grid)
    ]
    return piece_lists.named_apart(listed), grid, cells


def _stock(word: str) -> list[Listed]:
    """What the catalogue has under this word; nothing if it is a drawing, a size or a file."""
    try:
        return piece_lists.from_catalogue(word)
    except InputError:
        if _is_file(word) or drawings.parse_size(word) or piece_lists.looks_drawn(word) or "." in word:
            return []
        raise


def _drawn(word: str, grid: Grid) -> list[Listed]:
    from dovetile.formats.drawings.shapes import cells_in

    with _drawing_of(word, "--pieces") as text:
        marks = cells_in(text, grid)
        if not _is_file(word) and piece_lists.is_plain(marks):
            return [Listed(Piece(shape_on(grid, marks)))]
        return [Listed(piece, stock=True) for piece, _ in piece_lists.from_letters(marks, grid)]


def _is_file(word: str) -> bool:
    return word == "-" or (os.path.exists(word) and not os.path.isdir(word))


def _is_drawing(value: str, flag: str) -> bool:
    """Whether a value that names no file is a drawing, rather than a mistyped path."""
    from dovetile.formats.drawings.prose import has_words

    if flag == "--region" and value == "v":  # one triangle
        return True
    # The rows of maps/map1 line up as those of pieces do.
    if has_words(value) and (
        os.path.isdir(os.path.dirname(value)) or (flag == "--region" and value.islower())
    ):
        return False
    return piece_lists.looks_drawn(value)


@contextmanager
def _drawing_of(value: str, flag: str) -> Iterator[str]:
    """The value itself if it is a drawing, or else that in the file. Errors within name the source."""
    from dovetile.formats.drawings.shapes import as_drawing
    from dovetile.formats.files import read_bytes, reading, source_name

    if not _is_file(value) and (drawings.resembles_size(value) or _is_drawing(value, flag)):
        with reading(flag):
            yield value
    else:
        with reading(source_name(value)):
            yield as_drawing(read_bytes(value))
