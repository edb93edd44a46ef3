"""Orders in which to fill a board. Cell ``y * width + x`` is in column x and row y."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from dovetile.jigsaw.layouts import Size


def shells(size: Size) -> Iterator[range]:
    """Runs of cells that grow a square from the top left, and then lengthen it."""
    width, height = size
    if min(size) == 1:
        yield range(width * height)
        return
    for shell in range(max(size)):
        if shell < width:
            yield range(shell, min(shell, height) * width, width)
        if shell < height:
            yield range(shell * width, shell * width + min(shell + 1, width))


def _by(rank: Callable[[int, int, int, int], tuple[int, ...]]) -> Callable[[Size], Iterable[int]]:
    def order(size: Size) -> list[int]:
        width, height = size
        return sorted(
            range(width * height), key=lambda cell: rank(cell % width, cell // width, width, height)
        )

    return order


def _spiral(x: int, y: int, width: int, height: int) -> tuple[int, ...]:
    depths = (y, width - 1 - x, height - 1 - y, x)
    side = depths.index(min(depths))
    return min(depths), side, (x, y, -x, -y)[side]


def _hooks(x: int, y: int, width: int, height: int) -> tuple[int, ...]:
    """The top row and the left column of what is left, over and over."""
    return min(x, y), y > x, x + y


def _rows_then_columns(x: int, y: int, width: int, height: int) -> tuple[int, ...]:
    return (y, x) if y < (height + 1) // 2 else (height + x, y)


# A stored count names its order, so what a name means never changes.
ORDERS: dict[str, Callable[[Size], Iterable[int]]] = {
    "shells": lambda size: chain.from_iterable(shells(size)),
    "rows": _by(lambda x, y, width, height: (y, x)),
    "columns": _by(lambda x, y, width, height: (x, y)),
    "spiral": _by(_spiral),
    "hooks": _by(_hooks),
    "rows, then columns": _by(_rows_then_columns),
    "columns, then rows": _by(lambda x, y, width, height: _rows_then_columns(y, x, height, width)),
}
