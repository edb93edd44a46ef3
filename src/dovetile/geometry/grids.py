"""The four grids, as data.

A *cell* is a tuple: its position on a lattice and then, where the grid has several kinds of cell, its kind.
A *corner* is a point of the same lattice, refined by the grid's ``scale`` so that it is whole.
A *motion* is a turn or reflection that carries the grid onto itself.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import repeat
from math import prod
from operator import add, index, itemgetter, mul, sub
from typing import NamedTuple, cast

from dovetile import limits
from dovetile.errors import InputError, quoted, unknown

Coordinates = tuple[int, ...]
Matrix = tuple[Coordinates, ...]
Point = tuple[float, float]

MOVES = ("slide", "turn", "flip")


class Cell(NamedTuple):
    """A cell of the square or hexagonal grid. Rows run down."""

    column: int
    row: int


class Motion:
    """A turn or reflection: ``matrix`` moves a position, and ``landing[kind]`` is then added to it."""

    __slots__ = ("landing", "matrix", "reflects")

    def __init__(self, matrix: Matrix, landing: Sequence[Coordinates], reflects: bool) -> None:
        self.matrix = matrix
        self.landing = landing  # where the cell of each kind at the origin lands
        self.reflects = reflects

    def __repr__(self) -> str:
        return f"Motion({self.matrix})"

    def vector(self, vector: Sequence[int]) -> Coordinates:
        """The image of a difference between two positions."""
        return tuple([sum(map(mul, row, vector)) for row in self.matrix])

    def apply(self, cells: Iterable[Coordinates]) -> list[Coordinates]:
        """The images of the cells, in the same order."""
        if len(self.matrix) == 3:
            (a, b, c), (d, e, f), (g, h, i) = self.matrix
            return [
                (a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z) for x, y, z in cells
            ]
        (a, b), (c, d) = self.matrix
        if len(self.landing) == 1:
            return [(a * x + b * y, c * x + d * y) for x, y in cells]
        return [
            (a * x + b * y + dx, c * x + d * y + dy, kind)
            for x, y, t in cells
            for dx, dy, kind in [self.landing[t]]
        ]


class Grid:
    """One way to cut space into cells.

    ``turns`` generate its rotations; the first is the smallest clockwise turn on screen. ``mirror`` swaps
    left and right. ``steps[kind]`` leads to the neighbours across the sides. ``corners[kind]`` runs clockwise
    round the cell at the origin (for cubes, round its face in the layer). ``basis`` holds the first two axes
    as they lie on screen, with y down.
    """

    def __init__(
        self,
        name: str,
        *,
        turns: Sequence[Matrix],
        mirror: Matrix,
        steps: Sequence[Sequence[Coordinates]],
        corners: Sequence[Sequence[tuple[int, int]]],
        basis: tuple[Point, Point],
        scale: int = 1,
        default_moves: str = "flip",
    ) -> None:
        self.name = name
        self.dimension = len(mirror)
        self.kinds = len(steps)
        self.arity = self.dimension + (self.kinds > 1)
        self.steps = steps
        self.cell_corners = corners
        self.basis = basis
        self.scale = scale
        self.default_moves = default_moves
        self._turns = turns
        self._mirror = mirror
        self._products: dict[tuple[Motion, Motion], Motion] = {}
        self._inverses: dict[Motion, Motion] = {}
        axes = [*reversed(range(self.dimension)), *range(self.dimension, self.arity)]
        self.reading_key: Callable[[Coordinates], Coordinates] = itemgetter(*axes)

    def __repr__(self) -> str:
        return f"<{self.name} grid>"

    def __reduce__(self) -> tuple[Callable[[str], Grid], tuple[str]]:
        return grid_named, (self.name,)

    @cached_property
    def motions(self) -> tuple[Motion, ...]:
        """Every motion: the identity, the other rotations (``turn`` first), then the reflections."""
        axes = range(self.dimension)
        rotations: list[Matrix] = [tuple(tuple(int(i == j) for j in axes) for i in axes)]
        for rotation in rotations:
            rotations += [m for turn in self._turns if (m := _compose(turn, rotation)) not in rotations]
        reflections = [_compose(rotation, self._mirror) for rotation in rotations]
        return tuple(Motion(m, self._landing(m), m in reflections) for m in rotations + reflections)

    @property
    def turn(self) -> Motion:
        return self.motions[1]

    @property
    def mirror(self) -> Motion:
        return self.motions[len(self.motions) // 2]

    def allowed(self, moves: str) -> tuple[Motion, ...]:
        """The motions open to a piece that may "slide", "turn" or "flip"."""
        if moves not in MOVES:
            raise unknown("moves", moves, MOVES)
        return self.motions[: (1, len(self.motions) // 2, len(self.motions))[MOVES.index(moves)]]

    def compose(self, second: Motion, first: Motion) -> Motion:
        """The motion that does ``first`` and then ``second``."""
        if (second, first) not in self._products:
            self._products[second, first] = self._by_matrix[_compose(second.matrix, first.matrix)]
        return self._products[second, first]

    def inverse(self, motion: Motion) -> Motion:
        """The motion that undoes this one."""
        if motion not in self._inverses:
            power = motion
            while (following := self.compose(power, motion)) is not self.motions[0]:
                power = following
            self._inverses[motion] = power
        return self._inverses[motion]

    @cached_property
    def _by_matrix(self) -> dict[Matrix, Motion]:
        return {motion.matrix: motion for motion in self.motions}

    def _landing(self, matrix: Matrix) -> list[Coordinates]:
        if self.kinds == 1:
            return [(0,) * self.dimension]
        # A cell is known by the sum of its corners, and the motion carries that sum along.
        sums = [tuple(map(sum, zip(*corners, strict=True))) for corners in self.cell_corners]
        unit = self.scale * len(self.cell_corners[0])
        images = [[divmod(sum(map(mul, row, total)), unit) for row in matrix] for total in sums]
        return [(x, y, sums.index((dx, dy))) for (x, dx), (y, dy) in images]

    def kind(self, cell: Coordinates) -> int:
        return cell[-1] if self.kinds > 1 else 0

    def neighbours(self, cell: Coordinates) -> list[Coordinates]:
        """The cells that share a side with this one."""
        return [tuple(map(add, cell, step)) for step in self.steps[self.kind(cell)]]

    def corners(self, cell: Coordinates) -> list[tuple[int, int]]:
        """The cell's corners, clockwise on screen."""
        x, y = cell[0] * self.scale, cell[1] * self.scale
        return [(x + dx, y + dy) for dx, dy in self.cell_corners[self.kind(cell)]]

    def point(self, corner: tuple[float, float]) -> Point:
        """Where a corner lies on screen, with one unit between neighbouring positions."""
        (ax, ay), (bx, by) = self.basis
        x, y = corner if self.scale == 1 else (corner[0] / self.scale, corner[1] / self.scale)
        return (x * ax + y * bx, x * ay + y * by)

    def centre(self, cell: Coordinates) -> Point:
        """Where the middle of a cell lies on screen."""
        xs, ys = zip(*self.corners(cell), strict=True)
        return self.point((sum(xs) / len(xs), sum(ys) / len(ys)))

    def origin(self, cells: Iterable[Coordinates]) -> Coordinates:
        """The least position on each axis; all zero where there are no cells."""
        return tuple(map(min, zip(*cells, strict=True)))[: self.dimension] or (0,) * self.dimension

    def shifted(self, cells: Iterable[Coordinates], by: Sequence[int]) -> list[Coordinates]:
        """The cells moved by a vector."""
        if self.arity == 2:
            dx, dy = by
            return [(x + dx, y + dy) for x, y in cells]
        dx, dy, dz = (*by, 0)[:3]
        return [(x + dx, y + dy, z + dz) for x, y, z in cells]

    def offset(self, start: Coordinates, end: Coordinates) -> Coordinates:
        """The vector from one cell's position to another's."""
        return tuple(map(sub, end, start))[: self.dimension]

    def normalised(self, cells: Sequence[Coordinates]) -> tuple[Coordinates, ...]:
        """The cells moved to the origin, in reading order."""
        moved = self.shifted(cells, [-least for least in self.origin(cells)])
        return tuple(sorted(moved, key=self.reading_key))

    def orientations(self, cells: Sequence[Coordinates], moves: str) -> list[tuple[Coordinates, ...]]:
        """The different normalised images of the cells, the given one first."""
        return list(dict.fromkeys(self.normalised(motion.apply(cells)) for motion in self.allowed(moves)))

    def box(self, size: Sequence[int]) -> list[Coordinates]:
        """Every cell of a block (on slanted axes, a parallelogram), in reading order. Width comes first."""
        if len(size) != self.dimension:
            example = "x".join("543"[: self.dimension])
            raise InputError(f"a size on the {self.name} grid has {self.dimension} numbers, as in {example}")
        limits.cells(prod(size) * self.kinds)
        if not prod(size):
            return []
        columns, *others = (list(range(side)) for side in size)
        positions: list[Coordinates] = [(x, y) for y in others[0] for x in columns]
        if self.dimension == 3:
            positions = [(x, y, z) for z in others[1] for x, y in positions]
        return positions if self.kinds == 1 else [(*p, kind) for p in positions for kind in range(self.kinds)]

    def checked(self, cells: Iterable[Iterable[int]]) -> list[Coordinates]:
        """A user's cells as plain tuples, without repeats. Anything else is an ``InputError``."""
        if not isinstance(cells, Iterable) or isinstance(cells, str | bytes):
            raise InputError(f"expected a list of cells, not {quoted(cells)}")
        given = list(cells)
        limits.cells(len(given))
        plain = set(map(type, given)) <= {tuple, list, Cell}
        if plain and set(map(len, cast("list[Cell]", given))) == {self.arity}:
            axes = list(zip(*given, strict=True))  # a million cells are checked an axis at a time
            whole = all(set(map(type, axis)) == {int} for axis in axes)
            if whole and self._holds(tuple(map(min, axes))) and self._holds(tuple(map(max, axes))):
                return list(dict.fromkeys(zip(*axes, strict=True)))
        return list(dict.fromkeys(map(self._checked_cell, given)))

    def _holds(self, cell: Coordinates) -> bool:
        return 0 <= self.kind(cell) < self.kinds and max(map(abs, cell)) <= limits.COORDINATE

    def _checked_cell(self, given: Iterable[int]) -> Coordinates:
        try:
            cell = tuple(map(index, given))
        except TypeError:
            cell = ()
        if len(cell) != self.arity or not 0 <= self.kind(cell) < self.kinds:
            form = "[x, y, t] with t 0 or 1" if self.kinds > 1 else f"[{', '.join('xyz'[: self.arity])}]"
            raise InputError(f"a {self.name} cell is {form}, in whole numbers, not {quoted(given)}")
        if not self._holds(cell):
            raise InputError(f"a cell lies more than {limits.COORDINATE:,} from the origin")
        return cell

    def public(self, cells: Iterable[Coordinates]) -> tuple[Coordinates, ...]:
        """The cells as users get them: ``Cell`` values where a cell is a column and a row."""
        return tuple(map(tuple.__new__, repeat(Cell), cells) if self.arity == 2 else cells)

    def islands(self, cells: Iterable[Coordinates]) -> list[list[Coordinates]]:
        """The parts that hang together by their sides, in the order of their first cells."""
        given = list(cells)
        left = set(given)
        found = []
        for start in given:
            if start in left:
                left.remove(start)
                island = [start]
                for cell in island:
                    for neighbour in self.neighbours(cell):
                        if neighbour in left:
                            left.remove(neighbour)
                            island.append(neighbour)
                found.append(island)
        return found


def _compose(second: Matrix, first: Matrix) -> Matrix:
    columns = list(zip(*first, strict=True))
    return tuple(tuple([sum(map(mul, row, column)) for column in columns]) for row in second)


_UPRIGHT = ((1, 0), (0, 1))
_SLANTED = ((1, 0), (0.5, 3**0.5 / 2))
_SIXTH_TURN = ((0, -1), (1, 1))
_SLANTED_MIRROR = ((-1, -1), (0, 1))
_UNIT_SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]

SQUARE = Grid(
    "square",
    turns=[((0, -1), (1, 0))],
    mirror=((-1, 0), (0, 1)),
    steps=[[(0, -1), (1, 0), (0, 1), (-1, 0)]],
    corners=[_UNIT_SQUARE],
    basis=_UPRIGHT,
)
HEX = Grid(
    "hex",
    turns=[_SIXTH_TURN],
    mirror=_SLANTED_MIRROR,
    steps=[[(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)]],
    corners=[[(1, -2), (2, -1), (1, 1), (-1, 2), (-2, 1), (-1, -1)]],
    basis=_SLANTED,
    scale=3,
)
TRIANGLE = Grid(
    "triangle",
    turns=[_SIXTH_TURN],
    mirror=_SLANTED_MIRROR,
    steps=[[(0, -1, 1), (0, 0, 1), (-1, 0, 1)], [(1, 0, -1), (0, 1, -1), (0, 0, -1)]],
    corners=[[(0, 0), (1, 0), (0, 1)], [(1, 0), (1, 1), (0, 1)]],
    basis=_SLANTED,
)
CUBE = Grid(
    "cube",
    turns=[((0, -1, 0), (1, 0, 0), (0, 0, 1)), ((1, 0, 0), (0, 0, -1), (0, 1, 0))],
    mirror=((-1, 0, 0), (0, 1, 0), (0, 0, 1)),
    steps=[[(0, -1, 0), (1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, 0, -1), (0, 0, 1)]],
    corners=[_UNIT_SQUARE],
    basis=_UPRIGHT,
    default_moves="turn",
)
GRIDS = {grid.name: grid for grid in (SQUARE, HEX, TRIANGLE, CUBE)}


def grid_named(name: object) -> Grid:
    if not isinstance(name, str) or name.lower() not in GRIDS:
        raise unknown("grid", name, GRIDS)
    return GRIDS[name.lower()]
