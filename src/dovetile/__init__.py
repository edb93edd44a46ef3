"""Dovetile fits pieces together: it packs a region, tiles the plane and assembles a jigsaw.

The names in ``__all__`` are public, here and in the packages that have one. Everything else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dovetile.results import Notebook
from dovetile.version import __version__ as __version__

if TYPE_CHECKING:
    from dovetile.errors import DovetileError, InputError, Stopped
    from dovetile.formats import load
    from dovetile.geometry.catalogue import PENTOMINO_NAMES, PENTOMINOES, TETROMINOES
    from dovetile.geometry.cells import Cell
    from dovetile.geometry.shapes import Polycube, Polyhex, Polyiamond, Polyomino
    from dovetile.jigsaw.answers import AmbiguousJigsaw, ImpossibleJigsaw
    from dovetile.jigsaw.assemble import solve_jigsaw
    from dovetile.jigsaw.pieces import FLAT, JigsawPiece, OrientedPiece
    from dovetile.packing.answers import Placement
    from dovetile.packing.pieces import Piece
    from dovetile.packing.puzzle import Puzzle
    from dovetile.packing.tiling import tile_polyominoes
    from dovetile.plane.classes import classify
    from dovetile.plane.drawing import Tesselate, periodic_drawing

# Each name is imported on first use, so that a command loads only the job that it runs.
_HOMES = {
    "errors": ("DovetileError", "InputError", "Stopped"),
    "formats": ("load",),
    "geometry.catalogue": ("PENTOMINOES", "PENTOMINO_NAMES", "TETROMINOES"),
    "geometry.grids": ("Cell",),
    "geometry.shapes": ("Polycube", "Polyhex", "Polyiamond", "Polyomino"),
    "jigsaw": ("FLAT", "AmbiguousJigsaw", "ImpossibleJigsaw", "JigsawPiece", "OrientedPiece", "solve_jigsaw"),
    "packing": ("Piece", "Placement", "Puzzle", "tile_polyominoes"),
    "plane": ("Tesselate", "classify", "periodic_drawing"),
}
_PACKAGES = ("cover", "jigsaw", "jobs", "packing", "plane")

__all__ = [
    "FLAT",
    "PENTOMINOES",
    "PENTOMINO_NAMES",
    "TETROMINOES",
    "AmbiguousJigsaw",
    "Cell",
    "DovetileError",
    "ImpossibleJigsaw",
    "InputError",
    "JigsawPiece",
    "OrientedPiece",
    "Piece",
    "Placement",
    "Polycube",
    "Polyhex",
    "Polyiamond",
    "Polyomino",
    "Puzzle",
    "Stopped",
    "Tesselate",
    "classify",
    "load",
    "periodic_drawing",
    "solve_jigsaw",
    "tile_polyominoes",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _PACKAGES:
            return import_module(f"dovetile.{name}")
        for home, names in _HOMES.items():
            if name in names:
                value = globals()[name] = getattr(import_module(f"dovetile.{home}"), name)
                return value
        raise AttributeError(f"module 'dovetile' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


def _svg_of(value: object) -> str:
    from dovetile.render.notebook import svg_of

    return svg_of(value)


Notebook.svg_of = _svg_of
