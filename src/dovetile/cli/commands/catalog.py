from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

import click

from dovetile.cli import report
from dovetile.cli.options import json_option
from dovetile.cli.output import Output, output_options
from dovetile.errors import InputError
from dovetile.geometry import catalogue, drawings
from dovetile.render import palette, terminal

_WIDTH = 78


@click.command("catalog")
@click.argument("name", metavar="[SET]", required=False)
@output_options()
@json_option
def command(name: str | None, output: Output | None, as_json: bool) -> int:
    """List the sets of pieces, or show one."""
    if name is None:
        if output:
            raise InputError("name the set to draw, as in: dovetile catalog pentominoes -o pieces.svg")
        if as_json:
            return report.as_object("solved", {"sets": list(catalogue.set_grids())})
        return report.as_lines("solved", _overview())
    found = catalogue.piece_set(name)
    if output:
        from dovetile.render.geometry import sheet

        output.draw(lambda: sheet(found.shapes))
    if as_json:
        pieces = [{"name": name, "shape": shape.cells} for name, shape in found.shapes.items()]
        return report.as_object("solved", {"grid": found.grid.name, "pieces": pieces})
    return report.as_lines("solved", _shelves(found))


def _overview() -> Iterator[str]:
    from textwrap import wrap

    sets = catalogue.set_grids()
    for grid in dict.fromkeys(sets.values()):
        names = ", ".join(name for name in sets if sets[name] is grid)
        yield from wrap(names, _WIDTH, initial_indent=f"{grid.name:10}", subsequent_indent=" " * 10)
    yield ""
    yield "Each flat set also comes one-sided, as in one-sided-pentominoes."
    yield "To see a set: dovetile catalog pentominoes"


def _shelves(found: catalogue.PieceSet) -> Iterator[str]:
    """The pieces in rows, each under its name."""
    yield f"{found.name}: {len(found.shapes)} on the {found.grid.name} grid"
    colour = terminal.wants_colour()
    shelf: list[list[str]] = []
    used = 0
    for number, (name, shape) in enumerate(found.shapes.items()):
        layers = drawings.layout(found.grid, shape)
        if colour:
            rows = terminal.rows_of(found.grid, dict.fromkeys(shape, (" ", palette.colour(number))), True)
        else:
            rows = [" ".join(row) for row in zip(*map(str.split, str(shape).split("\n\n")), strict=True)]
        width = max(len(name), *(len(click.unstyle(row)) for row in rows)) + 2 + len(layers)
        if shelf and used + width > _WIDTH:
            yield from _joined(shelf)
            shelf, used = [], 0
        shelf.append([row + " " * (width - len(click.unstyle(row))) for row in [name, *rows]])
        used += width
    yield from _joined(shelf)


def _joined(shelf: list[list[str]]) -> Iterator[str]:
    yield ""
    for rows in zip_longest(*shelf):
        yield "".join(row or " " * len(block[0]) for row, block in zip(rows, shelf, strict=True)).rstrip()
