"""A packing as a CSV grid, with a piece's name in each cell."""

from __future__ import annotations

import csv
import io

from dovetile.geometry import drawings
from dovetile.geometry.grids import grid_named
from dovetile.packing import Answer
from dovetile.render.terminal import printable


def to_csv(answer: Answer) -> str:
    """Places are those of a drawing, and a blank line parts a cube's layers."""
    names = {cell: as_text(placement.name) for placement in answer.placements for cell in placement.cells}
    stream = io.StringIO()
    writer = csv.writer(stream)
    for z, layer in enumerate(drawings.layout(grid_named(answer.puzzle.grid), answer.puzzle.region)):
        writer.writerows([[]] * (z > 0) + [[names.get(cell or (), "") for cell in row] for row in layer])
    table = stream.getvalue()
    return table if table.isascii() else "\ufeff" + table  # Excel needs the mark to expect UTF-8


def as_text(name: str) -> str:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    name = printable(name)
    return "'" + name if name.lstrip().startswith(tuple("=+-@＝＋－＠")) else name
