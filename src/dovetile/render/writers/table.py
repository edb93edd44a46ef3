"""A packing as a CSV grid, with a piece's name in each cell."""

import csv
import io
import re

from dovetile.geometry import drawings
from dovetile.geometry.cells import Coordinates
from dovetile.packing.answers import Answer
from dovetile.words import printable

_FORMULA = re.compile(r"""(?:^|(?<=[,;|:\s]))(?="*+[-=+@＝＋－＠])""")


def to_csv(answer: Answer) -> str:
    """Places are those of a drawing, and a blank line parts a cube's layers."""
    names: dict[Coordinates, str] = {
        cell: as_text(placement.name) for placement in answer.placements for cell in placement.cells
    }
    stream = io.StringIO()
    writer = csv.writer(stream)
    for z, layer in enumerate(drawings.layout(answer.puzzle.region.grid, answer.puzzle.region)):
        writer.writerows([[]] * (z > 0) + [[names.get(cell or (), "") for cell in row] for row in layer])
    table = stream.getvalue()
    return table if table.isascii() else "\ufeff" + table  # Excel needs the mark to expect UTF-8


def as_text(name: str) -> str:
    """An apostrophe before each sign that could start a cell stops a spreadsheet from running a formula.

    Spreadsheets split on commas, semicolons, bars, colons or spaces, as their settings say, and then they may
    not heed the quotes round a field.
    """
    return _FORMULA.sub("'", printable(name))
