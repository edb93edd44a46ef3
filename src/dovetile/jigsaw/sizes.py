"""Which rectangles a box of pieces could make."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from math import isqrt

from dovetile.jigsaw.answers import Reason
from dovetile.jigsaw.layouts import Size
from dovetile.words import counted

# How many pieces have each pattern of flat sides, written as a bit for each side.
FlatCounts = Mapping[int, int]

_ROLES = {
    0b0000: "inner",
    **dict.fromkeys((0b0001, 0b0010, 0b0100, 0b1000), "border"),
    **dict.fromkeys((0b0011, 0b0110, 0b1100, 0b1001), "corner"),
    **dict.fromkeys((0b0101, 0b1010), "strip"),
    **dict.fromkeys((0b0111, 0b1110, 0b1101, 0b1011), "end"),
    0b1111: "all-flat",
}


def spelt(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


def with_article(size: Size) -> str:
    """As in "a 6x8" and "an 8x6"."""
    said_first = f"{size[0]:,}".split(",")[0]
    return f"{'an' if said_first[0] == '8' or said_first in ('11', '18') else 'a'} {spelt(size)}"


def factor_pairs(cells: int) -> list[Size]:
    """Every size of that area that is no taller than it is wide, the squarest first."""
    return [(cells // height, height) for height in range(isqrt(max(cells, 0)), 0, -1) if cells % height == 0]


def size_from(cells: int, flats: int) -> Size | None:
    """Width and height are the roots of x² - (flats / 2) x + cells."""
    half, odd = divmod(flats, 2)
    square = half * half - 4 * cells
    if odd or cells < 1 or half < 2 or square < 0 or isqrt(square) ** 2 != square:
        return None
    return (half + isqrt(square)) // 2, (half - isqrt(square)) // 2


def flats_in(flat_counts: FlatCounts) -> int:
    return sum(pattern.bit_count() * pieces for pattern, pieces in flat_counts.items())


def roles_in(flat_counts: FlatCounts) -> Counter[str]:
    roles = Counter[str]()
    for pattern, pieces in flat_counts.items():
        roles[_ROLES[pattern]] += pieces
    return roles


def places_in(size: Size) -> Counter[int]:
    """The flat_counts that fills a board exactly."""

    def along(length: int, first: int, last: int) -> dict[int, int]:
        return {first | last: 1} if length == 1 else {first: 1, 0: length - 2, last: 1}

    columns, rows = along(size[0], 0b1000, 0b0010), along(size[1], 0b0001, 0b0100)
    return +Counter({x | y: across * down for x, across in columns.items() for y, down in rows.items()})


def framed_size(flat_counts: FlatCounts) -> Size | Reason:
    """The one size whose border these flat sides line, or why there is none."""
    pieces, flats = sum(flat_counts.values()), flats_in(flat_counts)
    size = size_from(pieces, flats)
    failure = f"the flats fit no rectangle: {counted(pieces, 'piece')} with {counted(flats, 'flat side')}"
    if size is None:
        return Reason("flats", failure)
    have, need = roles_in(flat_counts), roles_in(places_in(size))
    for role in ("corner", "end", "border", "strip", "inner", "all-flat"):
        if have[role] != need[role]:
            needed = counted(need[role], f"{role} piece")
            return Reason("flats", f"{failure} would be {spelt(size)}, which has {needed}, not {have[role]}")
    return size


def near_sizes(flat_counts: FlatCounts, most: int = 4) -> Iterator[Size]:
    """Sizes that the pieces would fill but for a few that are missing or stray, the nearest first."""
    pieces, have = sum(flat_counts.values()), roles_in(flat_counts)
    faults = {}
    for cells in range(pieces + most, pieces - most - 1, -1):
        for size in factor_pairs(cells):
            need = roles_in(places_in(size))
            faults[size] = (have - need).total() + (need - have).total()
    yield from sorted((size for size in faults if faults[size] <= most), key=faults.__getitem__)


def unframed_sizes(pieces: int, plausible: Callable[[Size], bool]) -> list[Size]:
    """Sizes for pieces with no flats. If only a strip would use them all, one may be missing or stray."""
    exact = [size for size in factor_pairs(pieces) if plausible(size)]
    if any(min(size) > 1 for size in exact):
        return exact
    near = [size for cells in (pieces + 1, pieces - 1) for size in factor_pairs(cells) if plausible(size)]
    return sorted(near + exact, key=lambda size: size[0] / size[1]) or factor_pairs(pieces)


def size_pairs(flat_counts: FlatCounts) -> Iterator[tuple[Size, Size]]:
    """Two sizes that the pieces would fill together, the larger first."""
    pieces, flats, have = sum(flat_counts.values()), flats_in(flat_counts), roles_in(flat_counts)
    if 2 * have["end"] + have["corner"] != 8:
        return
    for height in range(1, isqrt(pieces) + 1):
        for width in range(height, pieces // 2 // height + 1):
            larger = size_from(pieces - width * height, flats - 2 * (width + height))
            if larger and roles_in(places_in(larger) + places_in((width, height))) == have:
                yield larger, (width, height)
