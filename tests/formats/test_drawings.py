"""Regions and shapes as people save them."""

import gzip
import io
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import dovetile as dt
from dovetile.formats.drawings.shapes import parse_cells
from dovetile.formats.drawings.text import read_drawing
from dovetile.formats.puzzles.reader import from_dict
from dovetile.geometry import drawings
from dovetile.geometry.grids import GRIDS
from dovetile.geometry.grids.cube import CUBE
from dovetile.geometry.grids.hexagon import HEX
from dovetile.geometry.grids.square import SQUARE
from dovetile.geometry.shapes import shape_on
from dovetile.packing.listing import solutions
from dovetile.search.budget import Budget
from tests.formats.samples import RESAVED, cell_sets

ROWS = [".###", "##.#", ".#.."]
CLEAN = "\n".join(ROWS) + "\n"
CELLS = {(1, 0), (2, 0), (3, 0), (0, 1), (1, 1), (3, 1), (1, 2)}


def table(separator, cell="#", empty="."):
    return "".join(separator.join(cell if c == "#" else empty for c in row) + "\n" for row in ROWS)


SPELLINGS = [
    *(table("", *pair) for pair in ["#.", "X.", "■.", "█ ", "# ", "*-", "#_", "10", "■□", "■·", "⬛⬜"]),
    *(table(" ", *pair) for pair in ["X.", "#.", "10", "X ", "#-"]),
    *(table(separator, *pair) for separator in "\t,;" for pair in ["#.", ("x", ""), ("#", ""), "10"]),
    table(", ", "1", "0"),
    table(",", '"1"', '""'),
    table(",", "TRUE", "FALSE"),
    table(",", "1.0", "0.0"),
    table(";", "1,0", "0,0"),
]
HEADINGS = [
    "My board\n\n",
    "BOARD\n\n",
    "T\n\n",
    "8x8\n\n",
    "Scott's puzzle, part 2\n======\n\n",
    "A title\n\nby somebody, 2024-01-02\n\n",
    "Größe 4×3\n\n",
    "# my board\n",
    "# 4x3\n",
    "# F\n",
    "# ======\n# Title\n#\n# More words\n",
    "#comment\n",
    "## Heading\n\n",
    "// 7\n",
    "; saved from an editor\n",
    "% region\n",
    "My board\n",
    "My board\n========\n",
    "\n\n",
]


def cells(text, grid=SQUARE):
    return set(parse_cells(text if isinstance(text, bytes) else text.encode(), "file", grid))


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_saved_every_way_gives_the_same_cells(text):
    for heading in ["", *HEADINGS]:
        for how, save in RESAVED.items():
            assert cells(save(heading + text)) == CELLS, (heading, how)


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"    {row}\n" for row in ROWS),
        "".join(f"\t{row}\t\n" for row in ROWS),
        CLEAN + "\nDrawn on Tuesday\n",
        ".###  // top\n# the middle\n##.#  # second row\n.#..",
        ".###\n##.#\n.#",
        "/".join(ROWS),
        f"My board\n```text\n{CLEAN}```\n",
        "sep=;\n" + table(";", "1", ""),
        "My board,,,\n,,,\n" + table(",", "1", "") + ",,,\n",
        gzip.compress(CLEAN.encode(), mtime=0),
    ],
)
def test_what_surrounds_a_drawing_is_passed_over(text):
    assert cells(text) == CELLS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("..\n.#", {(1, 1)}),
        (",\n,x", {(1, 1)}),
        ("# #\n###", {(0, 0), (2, 0), (0, 1), (1, 1), (2, 1)}),
        ("# # #\n  #", {(0, 0), (1, 0), (2, 0), (1, 1)}),
        ("\tx\nx", {(1, 0), (0, 1)}),
        ("AB\nCD", {(0, 0), (1, 0), (0, 1), (1, 1)}),
        ("Jan,Feb\nMar,", {(0, 0), (1, 0), (0, 1)}),
        ("--*\n-**", {(2, 0), (1, 1), (2, 1)}),
        ("2 × 1\n", {(0, 0), (1, 0)}),
    ],
)
def test_small_drawings(text, expected):
    assert cells(text) == expected


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("AA-\nBB-", "a cell or an empty place"),
        ("0,1,2\n1,1,0\n1,1,1", "a cell or an empty place"),
        ("\t##\n    ##", "indentation or some empty cells"),
        ("##\t##\n#####", "one cell or several"),
        ("####\n#### second row\n####", "a remark or a row"),
        ("about 1,1,1\n1,1,1\n1,1,1", "a title or a row"),
        ("A,B,C\n1,1,1\n1,1,1", "a title or a row"),
        ("BOARD\nXXYY\nXXYY", "a title or a row"),
    ],
)
def test_two_likely_readings_are_both_named(text, readings):
    with pytest.raises(dt.InputError, match=readings):
        cells(text)


@pytest.mark.parametrize("text", ["##\n\n#.", "Steps\n\n##\n\n\n#.\n", "1,1\n,\n1,\n", "AB\n\nA.", "##//#."])
def test_layers(text):
    assert cells(text, CUBE) == {(0, 0, 0), (1, 0, 0), (0, 0, 1)}


def test_spaces_between_hexagons_are_part_of_the_drawing():
    assert cells("  # #\n   #\n", HEX) == {(0, 0), (1, 0), (0, 1)}


@given(st.data(), st.sampled_from(list(GRIDS.values())))
def test_what_we_draw_reads_back(data, grid):
    shape = shape_on(grid, data.draw(cell_sets(grid)))
    assert shape_on(grid, cells("Title\n\n" + "\n".join(drawings.draw(grid, shape)), grid)) == shape


def png(mode, dark, light, wanted=CELLS, size=(4, 3)):
    image = Image.new(mode, size, light)
    for cell in wanted:
        image.putpixel(cell, dark)
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()


@pytest.mark.parametrize(
    "pixels",
    [
        ("1", 0, 1),
        ("L", 20, 240),
        ("I;16", 3000, 60000),
        ("RGB", (0, 0, 0), (255, 255, 255)),
        ("P", (0, 0, 0), (255, 255, 255)),
        ("RGBA", (0, 0, 0, 255), (0, 0, 0, 0)),
        ("LA", (255, 255), (0, 0)),
    ],
)
def test_masks(pixels):
    assert cells(png(*pixels)) == CELLS


@given(cell_sets(SQUARE))
def test_any_mask_reads_back(wanted):
    assert cells(png("1", 0, 1, wanted, (5, 5))) == wanted


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (png("1", 1, 1), "no dark pixels"),
        (png("1", 0, 1)[:45], "damaged"),
        (b"", "empty"),
        (b"PK\3\4", "CSV"),
    ],
)
def test_a_bad_file_is_named(tmp_path, data, cause):
    (tmp_path / "shape").write_bytes(data)
    with pytest.raises(dt.InputError, match=f"shape: .*{cause}"):
        parse_cells((tmp_path / "shape").read_bytes(), str(tmp_path / "shape"), SQUARE)


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize(
    ("pieces", "region"),
    [("soma", "3x3x3"), ("tetracubes", "2x2x8"), ("pentominoes", "3x20"), ("tetrahexes", "7x4")],
)
def test_no_row_of_a_solution_is_taken_for_prose(pieces, region, case):
    puzzle = from_dict({"pieces": pieces, "region": region})
    grid = puzzle.region.grid
    for placements in islice(solutions(puzzle, Budget()), 0, 200, 5):
        marks = {cell: case(laid.name) for laid in placements for cell in laid.cells}
        text = "\n".join(drawings.write(grid, marks))
        for heading in ("", "My pieces\n\n", "# a comment\n"):
            assert parse_cells((heading + text).encode(), "file", grid) == marks


@pytest.mark.parametrize("error", ["#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#N/A"])
def test_a_spreadsheets_error_is_not_a_comment(error):
    with pytest.raises(dt.InputError, match="line 1"):
        read_drawing(f"{error},1,1\n0,1,0\n", SQUARE)


def test_a_doubtful_symbol_is_refused_with_its_line(dovetile, tmp_path):
    (board := tmp_path / "board.txt").write_text("// two pieces\nAAB\nA-B\n")
    refused = dovetile("solve", "--pieces", "dominoes", "--region", board)
    assert "board.txt, line 3: '-' could be a cell" in refused.err
