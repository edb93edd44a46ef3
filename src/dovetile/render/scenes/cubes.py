"""Cubes seen from above one corner."""

from collections.abc import Mapping, Sequence

from dovetile.geometry.cells import Coordinates, Point
from dovetile.render.palette import shaded
from dovetile.render.scene import Scene, Tile

_LIGHT = (0.72, 0.86, 1.0)  # on the faces that look along x, y and z


def solid_view(pieces: Sequence[tuple[Sequence[Coordinates], str]]) -> Scene:
    """The pieces, each given as its cubes and its colour, with layer 0 at the bottom."""
    owner = {cell: number for number, (cells, _) in enumerate(pieces) for cell in cells}
    # In this view a face is two triangles of one triangular grid, and the nearest cube on each wins.
    nearest: dict[frozenset[tuple[int, int]], tuple[int, int, int]] = {}
    for cell in sorted(owner, key=sum):
        for axis in range(3):
            for triangle in _triangles(cell, axis):
                nearest[frozenset(triangle)] = owner[cell], axis, cell[axis]
    faces: dict[tuple[int, int, int], list[list[tuple[int, int]]]] = {}
    for corners, face in nearest.items():
        faces.setdefault(face, []).append(sorted(corners))
    scene = Scene()
    edges: set[tuple[tuple[int, int], tuple[int, int]]] = set()
    for (number, axis, _), triangles in faces.items():
        loops = [[_on_screen(corner) for corner in triangle] for triangle in triangles]
        scene.tiles.append(Tile(loops, shaded(pieces[number][1], _LIGHT[axis]), piece=False, outlined=False))
        rim: set[tuple[tuple[int, int], tuple[int, int]]] = set()
        for a, b, c in triangles:
            rim ^= {(a, b), (a, c), (b, c)}
        edges |= rim
    scene.lines = [[_on_screen(start), _on_screen(end)] for start, end in sorted(edges)]
    return scene


def _triangles(cell: Coordinates, axis: int) -> list[list[tuple[int, int]]]:
    """The two halves of the cube's near face across an axis, in the view's own whole coordinates."""

    def corner(steps: Mapping[int, int]) -> tuple[int, int]:
        x, y, z = (cell[a] + steps.get(a, 0) for a in range(3))
        return x - z, y - z

    far, near = corner({axis: 1}), corner({0: 1, 1: 1, 2: 1})
    return [[far, near, corner({axis: 1, other: 1})] for other in range(3) if other != axis]


def _on_screen(corner: tuple[int, int]) -> Point:
    u, v = corner
    return (u - v) * 3**0.5 / 2, (u + v) / 2
