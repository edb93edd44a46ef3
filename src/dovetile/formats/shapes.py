"""Regions and shapes from files: a text drawing, a CSV or TSV grid, or a PNG mask."""

from __future__ import annotations

import re

from dovetile.errors import InputError, quoted
from dovetile.formats.drawing_text import Marks, has_layers, read_drawing
from dovetile.formats.files import Path, decode, read_bytes, reading, source_name, unpacked
from dovetile.formats.masks import PNG_SIGNATURE, mask_as_drawing
from dovetile.geometry import drawings
from dovetile.geometry.grids import CUBE, SQUARE, Grid
from dovetile.geometry.shapes import Shape, shape_on


def read_shape(path: Path, grid: Grid) -> Shape:
    return shape_on(grid, parse_cells(read_bytes(path), source_name(path), grid))


def parse_cells(data: bytes, name: str, grid: Grid) -> Marks:
    """The cells in a file's bytes, each with its symbol. ``name`` is for messages."""
    with reading(name):
        return cells_in(as_drawing(data), grid)


def as_drawing(data: bytes) -> str:
    if data.startswith(PNG_SIGNATURE):
        return mask_as_drawing(data)
    text = decode(unpacked(data))
    if re.search(r'^[ \t]*+(\{\s*+"|<\?xml|<svg|\[\[pieces|region *=)', text, re.MULTILINE | re.IGNORECASE):
        raise InputError("this is not a drawing, a CSV grid or a PNG mask")
    return text


def cells_in(text: str, grid: Grid) -> Marks:
    """The cells of a size or a drawing."""
    if size := drawings.parse_size(text):
        return dict.fromkeys(grid.box((*size, 1) if grid is CUBE and len(size) == 2 else size), "#")
    if resembles_size(text):
        raise InputError(f"{quoted(text)} is not a size, which is whole numbers as in 10x6 or 5x4x3")
    if re.fullmatch(r"[^\n]*\.(txt|csv|tsv|png)\s*", text[-1000:], re.IGNORECASE):
        raise InputError(
            f"{quoted(text)} names a file, but a size, a drawing or a list of cells belongs here"
        )
    cells = read_drawing(text, grid)
    if not cells and not text.strip():
        raise InputError("the drawing is empty")
    return cells


def resembles_size(text: str) -> bool:
    """Whether the text was meant for a size, though it is none: ``10x``, ``10*6``, ``-3x4``, ``10``."""
    if not re.fullmatch(r"(?:[-+0-9.,xX×* ]|by){1,80}", text.strip()):
        return False
    digits = set(text) & set("0123456789")
    return bool(digits - set("01")) or text.strip() == "10" or bool(digits and set(text) & set("xX×"))


def likely_grid(region: str) -> Grid:
    """The grid of a size or a drawing, when nothing else names one."""
    if size := drawings.parse_size(region):
        return CUBE if len(size) == 3 else SQUARE
    if has_layers(region):
        raise InputError(
            "a blank line in the drawing could be an empty row or the start of a layer of cubes; "
            "give the grid as square or cube"
        )
    return SQUARE
