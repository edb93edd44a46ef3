import click

from dovetile.cli import report
from dovetile.cli.options import json_option, memory_limit_option
from dovetile.cli.output import Output, packing_output_options
from dovetile.cli.puzzle_input import puzzle_options
from dovetile.errors import InputError
from dovetile.formats.puzzles.any_format import PUZZLE_ENDINGS, puzzle_bytes
from dovetile.packing.model import Model
from dovetile.words import printable


@click.command("export")
@puzzle_options
@packing_output_options(endings=PUZZLE_ENDINGS)
@memory_limit_option
@json_option
def command(puzzle: Model, output: Output | None) -> int:
    """Write a puzzle in another format, or its pieces to print or cut. Nothing is solved.

    \b
    Try:  dovetile export --pieces soma --region 3x3x3 -o soma.stl
    """
    if output is None:
        raise InputError("name the file to write, as in: -o puzzle.toml")
    if output.ending in PUZZLE_ENDINGS:
        output.write(puzzle_bytes(puzzle, output.ending))
    else:
        output.write(output.packing_bytes(puzzle))
    return report.answer("solved", {"file": output.path}, [f"Wrote {printable(output.path)}"])
