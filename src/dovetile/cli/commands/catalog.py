import click

from dovetile.cli import report
from dovetile.cli.options import json_option
from dovetile.cli.output import Output, output_options
from dovetile.errors import InputError
from dovetile.geometry import catalogue
from dovetile.render.writers.catalogue_text import overview, shelves


@click.command("catalog")
@click.argument("name", metavar="[SET]", required=False)
@output_options()
@json_option
def command(name: str | None, output: Output | None) -> int:
    """List the sets of pieces, or show one."""
    if name is None:
        if output:
            raise InputError("name the set to draw, as in: dovetile catalog pentominoes -o pieces.svg")
        return report.answer("solved", {"sets": list(catalogue.set_grids())}, overview())
    found = catalogue.piece_set(name)
    if output:
        from dovetile.render.scenes.shapes import sheet

        output.draw(lambda: sheet(found.shapes))
    pieces = [{"name": name, "shape": shape.cells} for name, shape in found.shapes.items()]
    return report.answer("solved", {"grid": found.grid.name, "pieces": pieces}, shelves(found))
