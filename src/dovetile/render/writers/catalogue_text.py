"""The catalogue as lines for a terminal."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap

import click

from dovetile.geometry import catalogue, drawings
from dovetile.render import palette
from dovetile.render.writers import terminal

_WIDTH = 78


def overview() -> Iterator[str]:
    sets = catalogue.set_grids()
    for grid in dict.fromkeys(sets.values()):
        names = ", ".join(name for name in sets if sets[name] is grid)
        yield from wrap(names, _WIDTH, initial_indent=f"{grid.name:10}", subsequent_indent=" " * 10)
    yield ""
    yield "Each flat set also comes one-sided, as in one-sided-pentominoes."
    yield "To see a set: dovetile catalog pentominoes"


def shelves(found: catalogue.PieceSet) -> Iterator[str]:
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
