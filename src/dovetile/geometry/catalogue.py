"""Named sets of pieces. Apart from the well-known letters, every set is grown from the grid itself."""

import re
from functools import cache
from typing import NamedTuple, cast

from dovetile.errors import InputError, unknown
from dovetile.geometry import drawings
from dovetile.geometry.cells import Cells, Coordinates
from dovetile.geometry.grid import Grid
from dovetile.geometry.grids.cube import CUBE
from dovetile.geometry.grids.hexagon import HEX
from dovetile.geometry.grids.square import SQUARE
from dovetile.geometry.grids.triangle import TRIANGLE
from dovetile.geometry.letters import LETTERS, drawing_named
from dovetile.geometry.motions import Moves
from dovetile.geometry.shapes import Polyomino, Shape, shape_on

# The usual letters for Piet Hein's Soma.
_SOMA = {
    "V": "##/#.",
    "L": "###/#..",
    "T": "###/.#.",
    "Z": "##./.##",
    "A": "##/#.//.#/..",
    "B": "##/#.//../#.",
    "P": "##/#.//#./..",
}
_PREFIXES = ("mono", "di", "tri", "tetra", "penta", "hexa", "hepta", "octa", "nona", "deca")
_OMINO_PREFIXES = ("mon", "d", "tr", "tetr", "pent", "hex", "hept", "oct", "non", "dec")
_IAMOND_PREFIXES = ("mon", "d", "tr", "tetr", "pent", "hex", "hept", "oct", "enne", "dec")
_FAMILIES = {
    "ominoes": (SQUARE, _OMINO_PREFIXES, 10),
    "hexes": (HEX, _PREFIXES, 8),
    "iamonds": (TRIANGLE, _IAMOND_PREFIXES, 12),
    "cubes": (CUBE, _PREFIXES[:7], 7),
}  # the grid, the words for the sizes, and the largest size on offer
_ONE_SIDED = "one-sided-"


class PieceSet(NamedTuple):
    """Shapes by name, and the moves that they have unless a puzzle says otherwise."""

    name: str
    grid: Grid
    shapes: dict[str, Shape]
    moves: Moves | None = None


@cache
def _sizes() -> dict[str, tuple[Grid, int]]:
    sizes = {}
    for ending, (grid, prefixes, largest) in _FAMILIES.items():
        for size in range(1, largest + 1):
            word = prefixes[size - 1] if size <= len(prefixes) else f"{size}-"
            sizes[word + ending] = grid, size
    return sizes


def set_grids() -> dict[str, Grid]:
    """The name and grid of every set. Each flat one also comes as ``one-sided-<name>``."""
    return {name: grid for name, (grid, _) in _sizes().items()} | {"soma": CUBE}


def piece_set(name: str) -> PieceSet:
    """The set of that name. ``6-ominoes`` is another way to say ``hexominoes``."""
    word = re.sub(r"[\s_]+", "-", name.strip().lower())
    if word == "soma":
        return PieceSet(word, CUBE, _drawn(CUBE, _SOMA))
    plain = word.removeprefix(_ONE_SIDED)
    grid, size = _grid_and_size(plain, name)
    if plain == word:
        return PieceSet(word, grid, dict(_free(grid, size)))
    if grid.solid:
        raise InputError(f"cubes cannot be turned over, so {plain!r} already holds both mirror twins")
    shapes = {}
    for letter, shape in _free(grid, size).items():
        shapes[letter] = shape
        if shape.mirrored() not in shape.orientations(reflections=False):
            shapes[letter.lower() if letter.isalpha() else letter + "'"] = shape.mirrored()
    return PieceSet(word, grid, shapes, "turn")


def _grid_and_size(word: str, given: str) -> tuple[Grid, int]:
    numbered = re.fullmatch(r"([1-9][0-9]{0,5})-([a-z]+)", word)
    if numbered and numbered[2] in _FAMILIES:
        grid, _, largest = _FAMILIES[numbered[2]]
        if int(numbered[1]) > largest:
            raise InputError(f"the catalogue's poly{numbered[2]} go up to {largest} cells")
        return grid, int(numbered[1])
    if word not in _sizes():
        flat = [_ONE_SIDED + name for name, (grid, _) in _sizes().items() if not grid.solid]
        raise unknown("set", given, [*set_grids(), *flat])
    return _sizes()[word]


def named_shape(name: str) -> Shape | None:
    """The polyomino with a name such as ``T4``; a letter alone means the pentomino."""
    drawing = drawing_named(name)
    return shape_on(SQUARE, drawings.read(SQUARE, drawing)) if drawing else None


def _drawn(grid: Grid, pictures: dict[str, str]) -> dict[str, Shape]:
    return {name: shape_on(grid, drawings.read(grid, text.split("/"))) for name, text in pictures.items()}


@cache
def _free(grid: Grid, size: int) -> dict[str, Shape]:
    if grid is SQUARE and size in LETTERS:
        return _drawn(grid, LETTERS[size])
    forms = _grown(grid, size)
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    names = letters if len(forms) <= len(letters) else [f"P{n + 1}" for n in range(len(forms))]
    return {name: shape_on(grid, cells) for name, cells in zip(names, forms, strict=False)}


@cache
def _grown(grid: Grid, size: int) -> list[Cells]:
    """One orientation of each connected shape, the flattest, in a fixed order."""
    if size == 1:
        return [((0,) * grid.arity,)]

    def reading(cells: Cells) -> list[Coordinates]:
        return [grid.reading_key(cell) for cell in reversed(cells)]

    seen: set[Cells] = set()
    forms = []
    for smaller in _grown(grid, size - 1):
        for extra in {cell for inside in smaller for cell in grid.neighbours(inside)}.difference(smaller):
            cells = grid.normalised([*smaller, extra])
            if cells not in seen:
                orientations = grid.orientations(cells, grid.default_moves)
                seen.update(orientations)
                forms.append(min(orientations, key=reading))
    return sorted(forms, key=reading)


def on_grid(shape: Shape, grid: Grid) -> Shape:
    """The shape as a piece for that grid: polyominoes lie among cubes one cell thick."""
    if shape.grid is grid:
        return shape
    if shape.grid is grid.layer_grid:
        return shape_on(grid, map(grid.lifted, shape))
    raise InputError(f"a shape of the {shape.grid.name} grid cannot lie on the {grid.name} grid")


PENTOMINO_NAMES = tuple(LETTERS[5])
PENTOMINOES = cast("tuple[Polyomino, ...]", tuple(_free(SQUARE, 5).values()))
TETROMINOES = cast("tuple[Polyomino, ...]", tuple(_free(SQUARE, 4).values()))
LETTER_OF = {shape: letter for size in (4, 5) for letter, shape in _free(SQUARE, size).items()}
