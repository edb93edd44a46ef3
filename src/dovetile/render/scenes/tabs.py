"""The curve of a tab."""

from dovetile.geometry.cells import Point

# Half a tab, as two Bézier curves along a side from (0, 0) to (1, 0): shoulder to neck, and neck to crown.
_HALF = (
    ((0, 0), (0.22, -0.01), (0.5, -0.06), (0.425, 0.07)),
    ((0.425, 0.07), (0.35, 0.2), (0.42, 0.25), (0.5, 0.25)),
)


def tab_profile(steps: int) -> list[Point]:
    """The points between the two corners, with so many steps to each quarter of the curve."""
    half = []
    for controls in _HALF:
        for step in range(1, steps + 1):
            t = step / steps
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
            along, out = (
                sum(w * point[axis] for w, point in zip(weights, controls, strict=True)) for axis in (0, 1)
            )
            half.append((along, out))
    return half + [(1 - along, out) for along, out in half[-2::-1]]


def side_curve(start: tuple[int, int], across: bool, bulge: int, profile: list[Point]) -> list[Point]:
    """A side that runs right (``across``) or down from a corner. A ``bulge`` of 1 is a tab that points down
    or right, -1 the other way, and 0 is straight. Each corner gives its tab a slightly different place and
    size.
    """
    x, y = start
    noise = (x * 73_856_093 ^ y * 19_349_663 ^ across * 83_492_791) % 1009
    shift, height = (noise % 11 - 5) / 100, bulge * (0.94 + noise % 7 / 50)
    middle = [(t + shift * 4 * t * (1 - t), out * height) for t, out in profile] if bulge else []
    return [(x + t, y + out) if across else (x + out, y + t) for t, out in [(0, 0), *middle, (1, 0)]]
