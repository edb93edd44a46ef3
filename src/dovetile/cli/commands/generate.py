from __future__ import annotations

import re

import click

from dovetile.cli import report
from dovetile.cli.options import json_option, memory_limit_option, search_options, seed_option
from dovetile.cli.output import Output, packing_output_options
from dovetile.errors import InputError
from dovetile.formats.arguments import region_cells
from dovetile.formats.puzzle_writer import to_dict, to_toml
from dovetile.formats.puzzles import PUZZLE_ENDINGS, puzzle_bytes
from dovetile.geometry.grids import GRIDS, grid_named
from dovetile.geometry.motions import MOVES
from dovetile.packing.generating import generated
from dovetile.packing.pieces import count_range
from dovetile.packing.puzzle import Puzzle
from dovetile.search.budget import Budget
from dovetile.words import printable


def _sizes(_context: click.Context, _option: click.Parameter, given: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,9})(?: ?(?:[-–]|\.\.) ?([0-9]{1,9}))?", given.strip())
    if not found:
        raise click.BadParameter(f"{given!r} is not a number of cells such as 5, or a range such as 4-6")
    return int(found[1]), int(found[2] or found[1])


@click.command("generate")
@click.option("--region", required=True, metavar="SIZE_OR_FILE", help="A size such as 8x8, or a drawing.")
@click.option(
    "--piece-sizes", "sizes", required=True, metavar="N-M", callback=_sizes, help="Cells in a piece, as 4-6."
)
@click.option("--grid", metavar="|".join(GRIDS), help="Default: what the region implies.")
@click.option("--moves", metavar="|".join(MOVES), help="What pieces may do. Default: flip; cubes turn.")
@seed_option
@packing_output_options(endings=PUZZLE_ENDINGS)
@search_options
@memory_limit_option
@json_option
def command(
    region: str,
    sizes: tuple[int, int],
    grid: str | None,
    moves: str | None,
    seed: int | None,
    output: Output | None,
    budget: Budget,
    as_json: bool,
) -> int:
    """Make a puzzle that is proved to have exactly one solution, up to symmetry.

    Without -o it is printed as TOML. Without --timeout the search gives up after about a minute's work.

    \b
    Try:  dovetile generate --region 8x8 --piece-sizes 4-6 --seed 1 -o new.toml
    """
    found, cells = region_cells(region, None if grid is None else grid_named(grid))
    puzzle = generated(cells, sizes, moves and moves.lower(), found.name, seed, budget)
    if output is None:
        return _show(puzzle, None, as_json)
    try:
        as_puzzle = output.ending in PUZZLE_ENDINGS
        output.write(puzzle_bytes(puzzle, output.ending) if as_puzzle else output.packing_bytes(puzzle))
    except (InputError, KeyboardInterrupt):  # the search is not to be lost with the file
        _show(puzzle, None, as_json)
        raise
    return _show(puzzle, output, as_json)


def _show(puzzle: Puzzle, output: Output | None, as_json: bool) -> int:
    if as_json:
        return report.as_object("solved", {"puzzle": to_dict(puzzle), "file": output and output.path})
    if not output:
        return report.as_lines("solved", to_toml(puzzle).splitlines())
    pieces = sum(count_range(piece)[0] for piece in puzzle.pieces)
    what = f"{pieces} piece{'s' * (pieces != 1)}, with exactly one solution up to symmetry"
    return report.as_lines("solved", [f"Wrote {printable(output.path)}: {what}."])
