"""Regions and shapes from files: a text drawing, a CSV or TSV grid, or a PNG mask."""

import re

from dovetile.errors import InputError
from dovetile.formats.drawings.masks import PNG_SIGNATURE, mask_as_drawing
from dovetile.formats.drawings.text import Marks, has_layers, read_drawing
from dovetile.formats.files import decode, reading, unpacked
from dovetile.geometry import drawings
from dovetile.geometry.grid import Grid
from dovetile.geometry.grids import usual_grid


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
    if (box := drawings.box_of(grid, text)) is not None:
        return dict.fromkeys(box, "#")
    cells = read_drawing(text, grid)
    if not cells and not text.strip():
        raise InputError("the drawing is empty")
    return cells


def likely_grid(region: str) -> Grid:
    """The grid of a size or a drawing, when nothing else names one."""
    if size := drawings.parse_size(region):
        return usual_grid(size)
    if has_layers(region):
        raise InputError(
            "a blank line in the drawing could be an empty row or the start of a layer of cubes; "
            "give the grid as square or cube"
        )
    return usual_grid()
