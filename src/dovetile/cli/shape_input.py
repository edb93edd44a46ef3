"""SHAPE on the command line: a file, a name, or a drawing with ``/`` between its rows."""

import os
from functools import wraps
from typing import Any

import click

from dovetile.cli.options import Command
from dovetile.errors import InputError
from dovetile.formats.puzzles.arguments import region_cells
from dovetile.geometry.catalogue import named_shape
from dovetile.geometry.grid import Grid
from dovetile.geometry.grids import GRIDS, grid_named
from dovetile.geometry.shapes import Shape, shape_on
from dovetile.plane.tilings import flat_grid, flat_shape

grid_option = click.option(
    "--grid",
    default="square",
    metavar="|".join(name for name, grid in GRIDS.items() if not grid.solid),
    help="Default: square.",
)


class ShapeCommand(click.Command):
    """A command whose SHAPE may start with a dash, as ``--*/***`` does."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [option for option in self.get_params(ctx) if isinstance(option, click.Option)]
        takes_value = {name: not option.is_flag for option in options for name in option.opts}
        end = args.index("--") if "--" in args else len(args)
        others: list[str] = []
        drawings: list[str] = []
        for before, word in zip(["", *args], args[:end], strict=False):
            drawn = word[:1] == "-" and word not in takes_value and len(set(word) - set("-/. \n")) <= 1
            (drawings if drawn and not takes_value.get(before) else others).append(word)
        return super().parse_args(ctx, [*others, "--", *drawings, *args[end + 1 :]] if drawings else args)


def shape_options(command: Command) -> Command:
    """Add SHAPE and ``--grid``. The command, a ``ShapeCommand``, gets ``shape``."""

    @click.argument("given", metavar="SHAPE")
    @grid_option
    @wraps(command)
    def with_shape(given: str, grid: str, **options: Any) -> int:
        return command(shape=flat_shape(_shape(given, flat_grid(grid_named(grid)))), **options)

    return with_shape


def _shape(given: str, grid: Grid) -> Shape:
    if not os.path.isfile(given) and (named := named_shape(given)) and named.grid is grid:
        return named
    try:
        return shape_on(*region_cells(given, grid))
    except InputError as error:
        error.source = "SHAPE" if error.source == "--region" else error.source
        raise
