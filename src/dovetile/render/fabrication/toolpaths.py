"""What a laser cuts: a scene's pieces as paths, either assembled or spread apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from math import ceil, dist, floor, hypot
from typing import NamedTuple

from dovetile.errors import InputError
from dovetile.geometry.cells import Point
from dovetile.render.scene import Box, Scene, Tile, arranged

Segment = tuple[Point, Point]

_NEAR = 1e-6  # points closer than this, in cells, are one
_GAP = 0.25


class Stroke(NamedTuple):
    points: Sequence[Point]
    closed: bool


class Toolpath(NamedTuple):
    """Cuts in the order in which to make them, and labels to engrave, in cells with y down."""

    cuts: list[Stroke]
    labels: list[tuple[str, Point, float]]  # each with the room that it has


def assembled(scene: Scene) -> Toolpath:
    """The pieces where they lie. A shared edge is cut once, and the rim last, so that nothing shifts."""
    pieces = _pieces(scene)
    segments = [side for tile in pieces for loop in tile.loops for side in _sides(loop)]
    labels = _labels(pieces)
    if scene.window:
        left, top, right, bottom = scene.window
        segments = [part for side in segments for part in _clipped(side, scene.window)]
        segments += _sides([(left, top), (right, top), (right, bottom), (left, bottom)])
        labels = [
            (text, (x, y), room) for text, (x, y), room in labels if left < x < right and top < y < bottom
        ]
    uses = _edges(segments)
    inner, rim = ([edge for edge in uses if (uses[edge] > 1) == shared] for shared in (True, False))
    return Toolpath([*_chained(inner), *_chained(rim)], labels)


def spread(scene: Scene, kerf: float) -> Toolpath:
    """Each piece by itself, grown by half the width that the beam burns away. Holes are cut first."""
    grown = [replace(tile, loops=_grown(tile.loops, kerf / 2)) for tile in _pieces(scene)]
    pieces = arranged(tallest_first(Scene([tile]) for tile in grown), gap=_GAP + kerf).tiles
    cuts = [
        Stroke(loop, True)
        for tile in pieces
        for loop in sorted(tile.loops, key=lambda loop: abs(_area(loop)))
    ]
    return Toolpath(cuts, _labels(pieces))


def tallest_first(scenes: Iterable[Scene]) -> list[Scene]:
    """An order in which ``arranged`` wastes little room."""
    return sorted(scenes, key=lambda scene: round(scene.bounds()[1] - scene.bounds()[3], 3))


def mitred(before: Point, corner: Point, after: Point, distance: float) -> Point:
    """Where a corner goes when both of its sides move outwards, on a loop that runs clockwise on screen."""
    (ax, ay), (bx, by) = _outward(before, corner), _outward(corner, after)
    reach = distance / max(1 + ax * bx + ay * by, 0.1)  # a hairpin gets a blunt tip
    return corner[0] + (ax + bx) * reach, corner[1] + (ay + by) * reach


def _outward(start: Point, end: Point) -> Point:
    length = dist(start, end)
    return (end[1] - start[1]) / length, (start[0] - end[0]) / length


def _grown(loops: Sequence[Sequence[Point]], distance: float) -> list[list[Point]]:
    if sum(map(_area, loops)) < 0:
        distance = -distance
    tidy = [[start for start, end in _sides(loop) if dist(start, end) > _NEAR] for loop in loops]
    return [
        [mitred(loop[n - 1], loop[n], loop[(n + 1) % len(loop)], distance) for n in range(len(loop))]
        for loop in tidy
    ]


def _pieces(scene: Scene) -> list[Tile]:
    pieces = [tile for tile in scene.tiles if tile.piece and tile.loops]
    if not pieces:
        raise InputError("this picture has no flat pieces to cut")
    return pieces


def _labels(tiles: Iterable[Tile]) -> list[tuple[str, Point, float]]:
    return [(tile.label, tile.anchor, tile.room) for tile in tiles if tile.label and tile.anchor]


def _sides(loop: Sequence[Point]) -> list[Segment]:
    return list(pairwise([*loop, *loop[:1]]))


def _area(loop: Sequence[Point]) -> float:
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in _sides(loop)) / 2


def _clipped(segment: Segment, window: Box) -> list[Segment]:
    """The part of a segment strictly inside the window."""
    start, end = segment
    first, last = 0.0, 1.0
    for axis in (0, 1):
        low, high, step = window[axis] - start[axis], window[axis + 2] - start[axis], end[axis] - start[axis]
        if abs(step) > _NEAR:
            enters, leaves = sorted((low / step, high / step))
            first, last = max(first, enters), min(last, leaves)
        elif low > -_NEAR or high < _NEAR:
            return []
    return [(_along(segment, first), _along(segment, last))] if last - first > _NEAR else []


def _along(segment: Segment, share: float) -> Point:
    (x, y), (u, v) = segment
    return x + (u - x) * share, y + (v - y) * share


class _Corners:
    """The ends of segments, filed by place, so that near ones merge and those along a segment are found."""

    def __init__(self, size: float) -> None:
        self._size = size
        self._filed: defaultdict[tuple[int, int], list[Point]] = defaultdict(list)
        self._merged: dict[Point, Point] = {}

    def _within(self, a: Point, b: Point) -> Iterator[Point]:
        spans = [
            range(floor((min(ends) - _NEAR) / self._size), floor((max(ends) + _NEAR) / self._size) + 1)
            for ends in zip(a, b, strict=True)
        ]
        for square in product(spans[0], spans[1]):
            yield from self._filed.get(square, ())

    def add(self, point: Point) -> Point:
        if point not in self._merged:
            known = next((other for other in self._within(point, point) if dist(other, point) < _NEAR), None)
            if known is None:
                self._filed[floor(point[0] / self._size), floor(point[1] / self._size)].append(point)
            self._merged[point] = known or point
        return self._merged[point]

    def on(self, segment: Segment) -> list[Point]:
        """The corners on a segment, in order, its ends included."""
        (x, y), (u, v) = segment
        length = hypot(u - x, v - y)
        parts = ceil(length / self._size / 4)
        stops = [_along(segment, n / parts) for n in range(parts + 1)]
        found = {
            point: reach
            for stretch in pairwise(stops)
            for point in self._within(*stretch)
            if abs((point[0] - x) * (v - y) - (point[1] - y) * (u - x)) < _NEAR * length
            and -_NEAR
            < (reach := ((point[0] - x) * (u - x) + (point[1] - y) * (v - y)) / length)
            < length + _NEAR
        }
        return sorted(found, key=found.__getitem__)


def _edges(segments: Sequence[Segment]) -> Counter[Segment]:
    """How many segments run along each stretch between neighbouring corners."""
    corners = _Corners(max(sum(dist(*segment) for segment in segments) / len(segments), _NEAR))
    merged = Counter(
        (min(ends), max(ends)) for a, b in segments for ends in [(corners.add(a), corners.add(b))]
    )
    uses: Counter[Segment] = Counter()
    for segment, times in merged.items():
        if segment[0] != segment[1]:
            for ends in pairwise(corners.on(segment)):
                uses[min(ends), max(ends)] += times
    return uses


def _chained(edges: Iterable[Segment]) -> Iterator[Stroke]:
    """The edges joined into long paths, so that the head seldom lifts."""
    ways: defaultdict[Point, list[Point]] = defaultdict(list)
    for start, end in edges:
        ways[start].append(end)
        ways[end].append(start)
    for loose_ends_only in (True, False):
        for start, onward in ways.items():
            while len(onward) % 2 if loose_ends_only else onward:
                path = [start]
                while ways[path[-1]]:
                    path.append(ways[path[-1]].pop(0))
                    ways[path[-1]].remove(path[-2])
                yield Stroke(path[:-1], True) if path[-1] == start else Stroke(path, False)
