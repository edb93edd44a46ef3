"""The motions that carry a set of cells onto itself."""

from collections.abc import Iterator, Sequence

from dovetile.geometry.grids import Coordinates, Grid, Motion


def symmetries(grid: Grid, cells: Sequence[Coordinates]) -> Iterator[tuple[Motion, list[int]]]:
    """Each such motion, the identity first, with the index of the cell on which each cell then lands."""
    index = {cell: i for i, cell in enumerate(cells)}
    origin = grid.origin(cells)
    for motion in grid.motions:
        images = motion.apply(cells)
        images = grid.shifted(images, grid.offset(grid.origin(images), origin))
        if all(map(index.__contains__, images)):
            yield motion, [index[image] for image in images]
