"""Pictures of jigsaws: pieces with their tabs, or with their labels as coloured quarters."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from math import isqrt

from dovetile import limits
from dovetile.geometry.cells import Point
from dovetile.jigsaw.answers import Assembly, BestFit, EdgeResult, Kind, PartialAssembly, Rows
from dovetile.jigsaw.by_label.labels import Tabs
from dovetile.jigsaw.layouts import STEPS
from dovetile.jigsaw.model import EdgeModel
from dovetile.jigsaw.pieces import FLAT, JigsawPiece, OrientedPiece
from dovetile.render import palette
from dovetile.render.palette import CELL_MM
from dovetile.render.scene import Caption, Scene, Tile, arranged
from dovetile.render.scenes.tabs import side_curve, tab_profile

MOST_DRAWN = 100_000  # pieces
STYLES = ("tabs", "labels")
_LEFTOVER = "#f28e7c"
_NAME_ROOM = 0.6  # between two blanks
_LOOSE = 1.7  # from one loose piece to the next


def scene_of(
    value: Assembly | BestFit | PartialAssembly | EdgeResult | EdgeModel | JigsawPiece,
    style: str | None = None,
) -> Scene:
    if isinstance(value, BestFit):
        value = PartialAssembly("misfit", str(value), (value.rows, value.leftovers))
    if isinstance(value, EdgeResult):
        if value.rows and value.other:
            scenes = [scene_of(value.rows, style), scene_of(value.other, style)]
            return arranged(scenes, width=2 * max(len(value.rows), len(value.rows[0])) + 2)
        return scene_of(value.rows or value.partial or Assembly(), style)
    if isinstance(value, JigsawPiece):
        return _Painter(None, style, 1).loose([value], 1)
    if isinstance(value, EdgeModel):
        painter = _Painter(Tabs(value.fit, value.frame == "flat"), style, len(value.pieces))
        return painter.loose(value.pieces, isqrt(2 * len(value.pieces)))
    rows: Rows = value.rows if isinstance(value, PartialAssembly) else value
    leftovers = value.leftovers if isinstance(value, PartialAssembly) else []
    painter = _Painter(value.side_kind, style, sum(map(len, rows)) + len(leftovers))
    scene = painter.board(rows)
    if isinstance(value, PartialAssembly):
        scene.title = value.message
    if leftovers:
        columns = max(int(len(rows[0]) / _LOOSE), isqrt(len(leftovers)), 2)
        scene.captions.append(Caption("left over", (0, len(rows) + 0.8), 0.3))
        scene.add(painter.loose(leftovers, columns, _LEFTOVER), (0, len(rows) + 1.1))
    return scene


def cutting_scene(rows: Assembly) -> Scene:
    """The assembled puzzle with each edge as one line, so that a cutter passes along it once."""
    scene = _Painter(rows.side_kind, None, sum(map(len, rows))).board(rows, lines=True)
    return replace(scene, cell_mm=CELL_MM)


def check_drawable(pieces: int) -> None:
    limits.within(pieces, MOST_DRAWN, "pieces in a picture")


def colour_at(x: int, y: int) -> str:
    return palette.colour(1 + (x + 3 * y) % 11)  # never the leftovers' colour, nor a neighbour's


class _Painter:
    def __init__(self, kind: Kind | None, style: str | None, pieces: int) -> None:
        check_drawable(pieces)
        self._kind = kind
        self._tabs = style != "labels"
        self._profile = tab_profile(8 if pieces <= 2_500 else 3)
        self._colours: dict[Hashable, str] = {}

    def _bulge(self, side: object, otherwise: int) -> int:
        """1 for a tab, -1 for a blank and 0 for a straight side."""
        if side is FLAT or not self._tabs:
            return 0
        return {"flat": 0, "tab": 1, "blank": -1}.get(self._kind(side) if self._kind else "", otherwise)

    def _shade(self, label: Hashable) -> str:
        """Labels that fit each other share a colour."""
        if isinstance(self._kind, Tabs) and label is not FLAT:
            label = FLAT if self._kind(label) == "flat" else self._kind.tab_of(label)
        if label is FLAT:
            return palette.BOARD
        return self._colours.setdefault(label, palette.colour(len(self._colours)))

    def _join(self, rows: Rows, x: int, y: int, across: bool) -> list[Point]:
        """The side above a cell, or the one to its left. Tabs alternate, unless the sides say otherwise."""
        bulge, usual = 0, 1 if (x + y + across) % 2 else -1
        if 0 < (y if across else x) < len(rows if across else rows[0]):
            if before := rows[y - 1][x] if across else rows[y][x - 1]:
                bulge = self._bulge(before.sides[2 if across else 1], usual)
            elif after := rows[y][x]:
                bulge = -self._bulge(after.sides[0 if across else 3], -usual)
        return side_curve((x, y), across, bulge, self._profile)

    def board(self, rows: Rows, *, lines: bool = False) -> Scene:
        scene, width, height = Scene(), len(rows[0]) if rows else 0, len(rows)
        tops = [[self._join(rows, x, y, True) for x in range(width)] for y in range(height + 1)]
        lefts = [[self._join(rows, x, y, False) for x in range(width + 1)] for y in range(height)]
        for y, row in enumerate(rows):
            for x, laid in enumerate(row):
                loop = _loop(tops[y][x], lefts[y][x + 1], tops[y + 1][x], lefts[y][x])
                if laid:
                    self._piece(scene, laid, loop, colour_at(x, y), outlined=not lines)
                else:
                    scene.tiles.append(Tile([loop], palette.BOARD, "?", (x + 0.5, y + 0.5), piece=False))
        if lines:
            scene.lines += [_chained(row) for row in tops]
            scene.lines += [_chained(column) for column in zip(*lefts, strict=True)]
        return scene

    def loose(self, pieces: Sequence[JigsawPiece], columns: int, colour: str | None = None) -> Scene:
        scene = Scene()
        for number, piece in enumerate(pieces):
            y, x = divmod(number, columns)
            north, east, south, west = (
                self._bulge(side, (1, -1)[n % 2]) for n, side in enumerate(piece.sides)
            )
            sides = (
                ((0, 0), True, -north),
                ((1, 0), False, east),
                ((0, 1), True, south),
                ((0, 0), False, -west),
            )
            loop = _loop(*(side_curve(*side, self._profile) for side in sides))
            loop = [(across + x * _LOOSE, down + y * _LOOSE) for across, down in loop]
            self._piece(scene, OrientedPiece(piece, 0), loop, colour or colour_at(x, y))
        return scene

    def _piece(
        self, scene: Scene, laid: OrientedPiece, loop: list[Point], colour: str, outlined: bool = True
    ) -> None:
        x, y = loop[0][0] + 0.5, loop[0][1] + 0.5
        name = str(getattr(laid.piece, "name", ""))
        if self._tabs:
            scene.tiles.append(Tile([loop], colour, name, (x, y), outlined=outlined, room=_NAME_ROOM))
            return
        scene.tiles.append(Tile([loop], palette.PAPER, name, (x, y), room=_NAME_ROOM))
        inner = [(x + (px - x) * 0.5, y + (py - y) * 0.5) for px, py in loop]
        for side, (label, (dx, dy)) in enumerate(zip(laid.sides, STEPS, strict=True)):
            after = (side + 1) % 4
            band = [loop[side], loop[after], inner[after], inner[side]]
            scene.tiles.append(Tile([band], self._shade(label), piece=False))
            if label is not FLAT:
                size = min(0.17, 0.4 / max(len(str(label)), 1))
                at = (x + 0.375 * dx - 0.28 * size * len(str(label)), y + 0.375 * dy + 0.35 * size)
                scene.captions.append(Caption(str(label), at, size))


def _loop(*sides: list[Point]) -> list[Point]:
    """A piece's outline, clockwise, from its top, right, bottom and left sides."""
    top, right, bottom, left = sides
    return top[:-1] + right[:-1] + bottom[:0:-1] + left[:0:-1]


def _chained(curves: Sequence[list[Point]]) -> list[Point]:
    return [curves[0][0], *(point for curve in curves for point in curve[1:])]
