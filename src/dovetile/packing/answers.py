"""What a packing search returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from dovetile.geometry.cells import Coordinates, Point
from dovetile.geometry.shapes import Shape
from dovetile.results import Drawable, Verdict

if TYPE_CHECKING:
    from dovetile.geometry.outlines import Loop
    from dovetile.packing.puzzle import Puzzle


@dataclass(frozen=True, slots=True)
class Placement:
    """A piece laid down.

    ``piece`` is its index among the pieces given, ``shape`` the orientation used, and ``at`` where that
    shape's origin lands. A coloured piece has ``colours``, one for each cell.
    """

    piece: int
    shape: Shape
    at: Coordinates
    name: str = ""
    colours: tuple[str, ...] = field(default=(), repr=False)

    @property
    def cells(self) -> tuple[Coordinates, ...]:
        grid = self.shape.grid
        return grid.public(grid.shifted(self.shape, self.at))

    def outlines(self, cell_size: float = 1, origin: Point = (0, 0)) -> list[Loop]:
        """The shape's outlines, where it lies."""
        from dovetile.geometry.outlines import outlines

        return outlines(self.shape.grid, self.cells, cell_size, origin)


@dataclass(frozen=True)
class Reason:
    """Why a puzzle has no solution.

    A ``weights`` or ``holes`` reason has a ``modulus``, and weights for ``cells`` and ``pieces``. An
    ``uncoverable`` or ``island`` reason gives the cells at fault the weight 1. ``solvable_with`` is "turn" or
    "flip" where those moves are known to allow a solution.
    """

    kind: str
    message: str
    modulus: int | None = None
    cells: Mapping[Coordinates, int] = field(default_factory=dict, repr=False, hash=False)
    pieces: Mapping[str, int] = field(default_factory=dict, repr=False, hash=False)
    solvable_with: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Answer(Verdict, Drawable):
    """``status`` is "solved", with ``placements`` in the order laid; "impossible", with a ``reason``; or
    "stopped".

    A hint says how many placements of its solution are still ``hidden``. A best cover says whether it is
    ``proved_best``. Other answers have None for these.
    """

    status: str
    puzzle: Puzzle = field(repr=False, compare=False)
    placements: list[Placement] = field(default_factory=list)
    reason: Reason | None = None
    hidden: int | None = field(default=None, repr=False)
    proved_best: bool | None = field(default=None, repr=False)

    @property
    def covered(self) -> int:
        """How many cells the placements cover."""
        return sum(len(laid.shape) for laid in self.placements)


@dataclass(frozen=True)
class Counts(Verdict):
    """How many solutions there are. A number is None if it was not asked for, or ``status`` is "stopped"."""

    status: str
    total: int | None = None
    up_to_rotation: int | None = None
    up_to_symmetry: int | None = None
