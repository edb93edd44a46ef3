"""Making puzzles."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dovetile import limits
from dovetile.errors import whole_number
from dovetile.jigsaw.answers import Assembly
from dovetile.jigsaw.by_label.labels import Tabs
from dovetile.jigsaw.model import checked_size
from dovetile.jigsaw.pieces import FLAT, JigsawPiece, OrientedPiece
from dovetile.jigsaw.puzzle import EdgePuzzle
from dovetile.results import Notebook
from dovetile.search.seeds import Seed, generator


class Cut(NamedTuple):
    """A shuffled puzzle, and the assembly that it was cut from."""

    puzzle: EdgePuzzle
    rows: Assembly

    def _repr_svg_(self) -> str:
        return Notebook.svg_of(self.rows)


def cut(size: str | Sequence[int], *, seed: Seed = None, labels: int | None = None) -> Cut:
    """Cut a rectangle into pieces, then shuffle and turn them. The tab ``e1`` fits the blank ``e1c``.

    Args:
        size: The columns and rows.
        seed: Picks among the answers, repeatably: an integer, a ``random.Random`` or a NumPy generator.
        labels: How many kinds of join there are. By default, each is unlike every other.

    >>> puzzle, rows = dt.jigsaw.cut("4x3", seed=7)
    >>> len(puzzle.pieces), len(rows)
    (12, 3)
    """
    width, height = checked_size(size)
    limits.within_memory(width * height, limits.CELLS, "pieces", limits.JIGSAW_PIECE_BYTES)
    random = generator(seed)
    joins = 2 * width * height - width - height
    kinds = joins if labels is None else min(whole_number(labels, "labels", least=1), joins)
    pairs = [(f"e{number}", f"e{number}c") for number in range(1, kinds + 1)]
    deck = [pairs[join % kinds] for join in range(joins)]
    random.shuffle(deck)
    sides: list[list[Any]] = [[FLAT] * 4 for _ in range(width * height)]
    for cell in range(width * height):
        for side, other, inside in (
            (1, cell + 1, (cell + 1) % width),
            (2, cell + width, cell + width < len(sides)),
        ):
            if inside:
                sides[cell][side], sides[other][side ^ 2] = deck.pop()[:: 1 if random.getrandbits(1) else -1]
    cells = list(range(len(sides)))
    random.shuffle(cells)
    laid: dict[int, OrientedPiece] = {}
    for number, cell in enumerate(cells, 1):
        turns = random.getrandbits(2)
        laid[cell] = OrientedPiece(JigsawPiece(str(number), sides[cell][turns:] + sides[cell][:turns]), turns)
    puzzle = EdgePuzzle([each.piece for each in laid.values()], fit=pairs)
    rows = ([laid[y * width + x] for x in range(width)] for y in range(height))
    return Cut(puzzle, Assembly(rows, Tabs(puzzle.fit, flat=True)))
