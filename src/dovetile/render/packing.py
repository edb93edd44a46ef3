"""Pictures of packing puzzles and their answers."""

from __future__ import annotations

from collections.abc import Sequence

from dovetile.geometry.grids import Coordinates, Grid
from dovetile.packing import Answer, Placement, Puzzle
from dovetile.render import palette
from dovetile.render.cubes import solid_view
from dovetile.render.geometry import sheet
from dovetile.render.packing_text import colours_of
from dovetile.render.scene import Caption, Scene, arranged, tile_of


def scene_of(subject: Answer | Puzzle) -> Scene:
    """A solution; or a puzzle's board beside its pieces."""
    if isinstance(subject, Puzzle):
        pieces = sheet({piece.name or "": piece.shape for piece in subject.pieces})
        return arranged([board(subject, subject.fixed), pieces], width=0)
    return board(subject.puzzle, subject.placements or subject.puzzle.fixed)


def board(puzzle: Puzzle, placements: Sequence[Placement]) -> Scene:
    """The region with these pieces on it. Cubes are drawn by layer, and then as a solid."""
    grid = puzzle._grid
    laid = [
        (p.cells, colour, p.name)
        for p, colour in zip(placements, colours_of(puzzle, placements), strict=True)
    ]
    if grid.dimension == 2:
        return _layer(grid, puzzle.region, laid, puzzle)
    scenes = []
    for z in sorted({cell[2] for cell in puzzle.region}):
        cuts = [([cell for cell in cells if cell[2] == z], colour, name) for cells, colour, name in laid]
        layer = _layer(
            grid, [cell for cell in puzzle.region if cell[2] == z], [c for c in cuts if c[0]], puzzle
        )
        left, _, _, bottom = layer.bounds()
        layer.captions.append(Caption(f"layer {z}", (left, bottom + 0.6)))
        scenes.append(layer)
    solid = solid_view([entry[:2] for entry in laid] or [(puzzle.region, palette.BOARD)])
    return arranged([arranged(scenes, width=24), solid], width=26)


def _layer(
    grid: Grid,
    region: Sequence[Coordinates],
    laid: Sequence[tuple[Sequence[Coordinates], str, str]],
    puzzle: Puzzle,
) -> Scene:
    covered = {cell for cells, _, _ in laid for cell in cells}
    labels = {cell: label for label, cell in puzzle.labels.items()}
    bare = [cell for cell in region if cell not in covered]
    tiles = [tile_of(grid, [cell], palette.BOARD, labels.get(cell, ""), piece=False) for cell in bare]
    return Scene(tiles + [tile_of(grid, cells, colour, name) for cells, colour, name in laid])
