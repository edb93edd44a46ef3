"""How far a shape that does not tile the plane can be surrounded."""

from __future__ import annotations

from dataclasses import dataclass, field

from dovetile.geometry.cells import Cells
from dovetile.geometry.shapes import Shape
from dovetile.plane import checks
from dovetile.results import Drawable

Coronas = tuple[tuple[Cells, ...], ...]


@dataclass(frozen=True)
class Heesch(Drawable):
    """A shape's Heesch numbers, each with a patch that reaches it.

    A corona is a ring of copies that covers every cell touching the patch inside it, at corners too. ``hc``
    counts coronas with no holes, and ``hh`` allows holes in the outermost. A patch is the tiles of each
    corona in turn, from corona 0, which is the shape alone.
    """

    shape: Shape = field(repr=False)
    hc: int
    hh: int
    hc_patch: Coronas = field(repr=False)
    hh_patch: Coronas = field(repr=False)

    def verify(self) -> bool:
        """Whether the patches reach the numbers. That no patch goes further rests on the search."""
        grid = self.shape.grid
        return all(
            len(patch) == number + 1
            and checks.are_copies(grid, self.shape.cells, [tile for corona in patch for tile in corona])
            and checks.surrounds(grid, patch, holes)
            for number, patch, holes in [(self.hc, self.hc_patch, False), (self.hh, self.hh_patch, True)]
        )
