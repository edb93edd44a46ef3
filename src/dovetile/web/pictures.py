"""Scenes and grids as plain data, from which the page draws."""

from collections.abc import Iterable, Sequence

from dovetile.geometry.cells import Coordinates, Point
from dovetile.geometry.grid import Grid
from dovetile.geometry.grids import GRIDS
from dovetile.render import palette
from dovetile.render.scene import Scene, Tile, tile_of
from dovetile.web.calls import Call, Json


def grids(call: Call) -> Json:
    """For each grid, its axes on screen and the corners of each kind of cell at the origin."""
    return {grid.name: _grid(grid) for grid in GRIDS.values()}


def _grid(grid: Grid) -> Json:
    cells = grid.box((1,) * grid.dimension)
    return {
        "name": grid.name,
        "solid": grid.solid,
        "moves": grid.default_moves,
        "basis": grid.basis,
        "polygons": [list(map(grid.point, grid.corners(cell))) for cell in cells],
        "centres": list(map(grid.centre, cells)),
    }


def scene_data(scene: Scene) -> Json:
    return {
        "box": scene.bounds(),
        "tiles": list(map(_tile, scene.tiles)),
        "lines": list(map(_points, scene.lines)),
        "captions": [{"text": c.text, "at": c.at, "size": c.size} for c in scene.captions],
    }


def slices(grid: Grid, cells: Sequence[Coordinates], colour: str, label: str) -> list[Json]:
    """A piece as one tile for each layer that it lies in. A flat grid has only layer 0."""
    return [
        _tile(tile_of(grid, part, colour, label)) | {"layer": z} for z, part in grid.layers(cells).items()
    ]


def _tile(tile: Tile) -> Json:
    return {
        "loops": list(map(_points, tile.loops)),
        "colour": None if tile.colour == palette.BOARD else tile.colour,  # the board follows the theme
        "label": tile.label,
        "anchor": tile.anchor,
        "piece": tile.piece,
        "outlined": tile.outlined,
    }


def _points(points: Iterable[Point]) -> list[Point]:
    return [(round(x, 3), round(y, 3)) for x, y in points]
