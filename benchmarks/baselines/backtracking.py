"""The plainest searches for one solution. Each raises ``Stopped`` when its budget runs out."""

from collections.abc import Sequence

from dovetile import FLAT
from dovetile.cover.matrix import Matrix
from dovetile.jigsaw import EdgePuzzle
from dovetile.search.budget import Budget


def covers(matrix: Matrix, budget: Budget) -> bool:
    """Branch on the needed item with the fewest options. Colours are not heeded."""

    def search(options: Sequence[Sequence[int]], uses: list[int]) -> bool:
        budget.check()
        ways: dict[int, list[int]] = {n: [] for n, (least, _) in enumerate(matrix.ranges) if uses[n] < least}
        if not ways:
            return True
        for number, option in enumerate(options):
            for item in ways.keys() & option:
                ways[item].append(number)
        tried = set()
        for number in min(ways.values(), key=len):
            tried.add(number)
            after = list(uses)
            for item in options[number]:
                after[item] += 1
            full = {item for item in options[number] if after[item] >= matrix.ranges[item][1]}
            left = [each for n, each in enumerate(options) if n not in tried and full.isdisjoint(each)]
            if search(left, after):
                return True
        return False

    return search(matrix.options, [0] * len(matrix.ranges))


def assembles(puzzle: EdgePuzzle, budget: Budget) -> bool:
    """Lay pieces in reading order, for a puzzle of known size from ``dt.jigsaw.cut``: e1 fits e1c."""
    assert puzzle.size
    count, width = len(puzzle.pieces), puzzle.size[0]
    turns = [[(*piece.sides[n:], *piece.sides[:n]) for n in range(4)] for piece in puzzle.pieces]

    def facing(side: str) -> str:
        return side if side is FLAT else side[:-1] if side.endswith("c") else f"{side}c"

    def search(laid: list[tuple[str, ...]], left: frozenset[int]) -> bool:
        budget.check()
        at = len(laid)
        north = facing(laid[-width][2]) if at >= width else FLAT
        west = facing(laid[-1][1]) if at % width else FLAT
        ends = (at % width == width - 1, at >= count - width)
        return not left or any(
            search([*laid, sides], left - {piece})
            for piece in left
            for sides in turns[piece]
            if (sides[0], sides[3]) == (north, west) and (sides[1] is FLAT, sides[2] is FLAT) == ends
        )

    return search([], frozenset(range(count)))
