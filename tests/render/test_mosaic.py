from io import BytesIO

import pytest
from PIL import Image

import dovetile as dt
from dovetile.formats.puzzles.reader import from_dict
from dovetile.packing.solve import solve
from dovetile.render import palette
from dovetile.render.scenes.colouring import colours_of
from dovetile.render.writers.mosaic import mosaic_png
from dovetile.search.budget import Budget

RING = dt.Piece(dt.Polyomino(["###", "#.#", "###"]), count=2)
PUZZLES = [
    from_dict({"region": "8x6", "pieces": [{"set": "tetrominoes", "count": "any"}]}),
    from_dict({"grid": "hex", "region": "8x6", "pieces": [{"set": "tetrahexes", "count": "any"}]}),
    from_dict({"grid": "triangle", "region": "6x6", "pieces": [{"set": "hexiamonds", "count": "any"}]}),
    dt.Puzzle([(x - 50, y + 7) for x in range(6) for y in range(3)], [RING], optional="all"),
]


@pytest.mark.parametrize("puzzle", PUZZLES, ids=["square", "hex", "triangle", "holes"])
def test_the_middle_of_each_cell_has_its_pieces_colour(puzzle):
    answer, grid = solve(puzzle, Budget(), 1), puzzle.region.grid
    image = Image.open(BytesIO(mosaic_png(answer))).convert("RGB")
    expected = dict.fromkeys(puzzle.region, palette.BOARD)
    for laid, colour in zip(answer.placements, colours_of(puzzle, answer.placements), strict=True):
        expected |= dict.fromkeys(laid.cells, colour)
    xs, ys = zip(
        *(grid.point(corner) for cell in puzzle.region for corner in grid.corners(cell)), strict=True
    )
    for cell, colour in expected.items():
        x, y = grid.centre(cell)
        across, down = (x - min(xs)) / (max(xs) - min(xs)), (y - min(ys)) / (max(ys) - min(ys))
        assert image.getpixel((across * image.width, down * image.height)) == palette.channels(colour)


def test_the_command_draws_a_floor_and_prints_all_of_it(dovetile, tmp_path):
    path = tmp_path / "floor.png"
    outcome = dovetile(
        "solve", "--pieces", "dominoes", "--reuse", "--region", "250x100", "-o", path, "--json"
    )
    assert len({tuple(cell) for laid in outcome.json["placements"] for cell in laid["cells"]}) == 25_000
    with Image.open(path) as image:
        assert (image.mode, image.size) == ("P", (4004, 1604))
