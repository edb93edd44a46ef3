"""Which areas some pieces can add up to. A set of areas is an integer with one bit for each."""

from collections import Counter
from collections.abc import Iterable

Supply = tuple[int, int, int | None]  # a size, and the least and most copies; None where there is no limit


def reachable(supplies: Iterable[Supply], limit: int) -> int:
    """The areas up to ``limit`` that the supplies can make between them."""
    base, extra = 0, Counter[int]()
    for size, least, most in supplies:
        base += size * least
        extra[size] += limit if most is None else most - least
    if base > limit:
        return 0
    areas, wanted = 1 << base, (2 << limit) - 1
    for size, copies in extra.items():
        left, batch = min(copies, limit // size), 1
        while left:
            batch = min(batch, left)
            areas |= areas << size * batch & wanted
            left, batch = left - batch, 2 * batch
    return areas


def adds_up(supplies: Iterable[Supply], area: int, holes: int = 0) -> bool:
    """Whether the supplies can make this area, or fall short of it by at most ``holes``."""
    return reachable(supplies, area) >> max(0, area - holes) > 0
