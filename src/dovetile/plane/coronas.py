"""How far a shape that does not tile the plane can be surrounded."""

from dataclasses import dataclass, field

from dovetile.geometry.cells import Cells
from dovetile.geometry.shapes import Shape
from dovetile.plane import verify as checks
from dovetile.results import Drawable

Coronas = tuple[tuple[Cells, ...], ...]


@dataclass(frozen=True)
class Heesch(Drawable):
    """How often a shape that does not tile the plane can be surrounded.

    A corona is a ring of copies that covers every cell touching the patch inside it, at corners too. A patch
    lists the tiles of each corona in turn, from corona 0, which is the shape alone.

    Attributes:
        shape: The shape.
        hc: The most coronas with no holes.
        hh: The most, if the outermost may have holes.
        hc_patch: A patch that reaches ``hc``.
        hh_patch: One that reaches ``hh``.

    >>> heesch = dt.classify([".#..", "####", "#..#", "#..."]).heesch
    >>> heesch.hc, heesch.hh
    (1, 2)
    """

    shape: Shape = field(repr=False)
    hc: int
    hh: int
    hc_patch: Coronas = field(repr=False)
    hh_patch: Coronas = field(repr=False)

    def verify(self) -> bool:
        """Whether the patches reach the numbers. That no patch goes further rests on the search.

        >>> heesch = dt.classify([".#..", "####", "#..#", "#..."]).heesch
        >>> heesch.verify()
        True
        """
        grid = self.shape.grid
        return all(
            len(patch) == number + 1
            and checks.are_copies(grid, self.shape.cells, [tile for corona in patch for tile in corona])
            and checks.surrounds(grid, patch, holes)
            for number, patch, holes in [(self.hc, self.hc_patch, False), (self.hh, self.hh_patch, True)]
        )
