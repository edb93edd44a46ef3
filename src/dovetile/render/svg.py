"""A scene as SVG."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from dovetile.geometry.grids import Point
from dovetile.render.palette import INK, PAPER
from dovetile.render.scene import Scene, Tile
from dovetile.render.terminal import printable

_UNIT = 40  # pixels in a cell
_LONGEST_SIDE = 2000  # a larger picture opens scaled down
_MARGIN = 0.25
_STROKE = f'stroke="{INK}" stroke-width="1.8" stroke-linejoin="round" stroke-linecap="round"'


def to_svg(scene: Scene) -> str:
    left, top, right, bottom = scene.bounds()
    margin = 0 if scene.window else _MARGIN
    x, y, width, height = left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin
    zoom = min(1, _LONGEST_SIDE / _UNIT / max(width, height, 1))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{_px(x)} {_px(y)} {_px(width)} {_px(height)}" '
        f'width="{_px(width * zoom)}" height="{_px(height * zoom)}" role="img" '
        f'font-family="Helvetica, Arial, DejaVu Sans, sans-serif" fill="{INK}">',
        f"<title>{text(scene.title or 'Dovetile')}</title>",
        f'<rect x="{_px(x)}" y="{_px(y)}" width="{_px(width)}" height="{_px(height)}" fill="{PAPER}"/>',
        *map(_tile, scene.tiles),
    ]
    if scene.lines:
        parts.append(f'<path d="{"".join(map(_line, scene.lines))}" fill="none" {_STROKE}/>')
    parts += [
        f'<text x="{_px(c.at[0])}" y="{_px(c.at[1])}" font-size="{_px(c.size)}">{text(c.text)}</text>'
        for c in scene.captions
    ]
    return "\n".join([*parts, "</svg>\n"])


def text(words: str) -> str:
    """Any words as XML text or an attribute's value."""
    return escape(printable(words))


def _tile(tile: Tile) -> str:
    outline = "".join(_line(loop) + "Z" for loop in tile.loops)
    stroke = _STROKE if tile.outlined else f'stroke="{tile.colour}" stroke-width="0.5"'  # hides hairlines
    path = f'<path d="{outline}" fill="{tile.colour}" {stroke}/>'
    if not tile.label or not tile.anchor:
        return path
    size = min(0.4, 1.2 / len(tile.label))
    x, y = tile.anchor
    place = f'x="{_px(x)}" y="{_px(y + 0.35 * size)}" font-size="{_px(size)}" text-anchor="middle"'
    return f"<g>{path}<text {place}>{text(tile.label)}</text></g>"


def _line(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{_px(x)},{_px(y)}" for x, y in points)


def _px(units: float) -> str:
    return f"{units * _UNIT:.2f}".rstrip("0").rstrip(".")
