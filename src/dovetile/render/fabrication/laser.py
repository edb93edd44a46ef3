"""A plan of cuts as SVG or DXF, in millimetres. Cuts are red and labels blue, as most cutters expect."""

import io
from collections.abc import Callable
from typing import NamedTuple

from dovetile.errors import quoted
from dovetile.geometry.cells import Point
from dovetile.render.fabrication.toolpaths import Stroke, Toolpath
from dovetile.render.writers import svg
from dovetile.words import printable

_MARGIN_MM = 2
_RED, _BLUE = 1, 5  # DXF's colour numbers
_CAPITAL = 0.72  # DXF sizes text by its capitals, SVG by its whole height


class _Sheet(NamedTuple):
    """A plan in millimetres from the top left, with each label's size."""

    cuts: list[Stroke]
    labels: list[tuple[str, Point, float]]
    width: float
    height: float


def laser_svg(plan: Toolpath, cell_mm: float, title: str = "") -> str:
    cuts, labels, width, height = _sheet(plan, cell_mm, _MARGIN_MM)
    number = svg.number
    parts = ['<g id="labels" fill="#0000ff" text-anchor="middle">']
    for words, (x, y), size in labels:
        place = f'x="{number(x)}" y="{number(y + size * _CAPITAL / 2)}" font-size="{number(size)}"'
        parts.append(f"<text {place}>{svg.text(words)}</text>")
    parts += ["</g>", '<g id="cuts" fill="none" stroke="#ff0000" stroke-width="0.1">']
    for points, closed in cuts:
        parts.append(
            f'<path d="M{" L".join(f"{number(x)},{number(y)}" for x, y in points)}{" Z" * closed}"/>'
        )
    size_mm = f"{number(width)}mm", f"{number(height)}mm"
    return svg.document(title, (0, 0, width, height), *size_mm, [*parts, "</g>"])


def laser_dxf(plan: Toolpath, cell_mm: float, notice: Callable[[str], object]) -> bytes:
    from ezdxf import filemanagement, units
    from ezdxf.enums import TextEntityAlignment

    cuts, labels, _, height = _sheet(plan, cell_mm, 0)
    drawing = filemanagement.new("R2010", units=units.MM)
    drawing.layers.add("CUT", color=_RED)
    drawing.layers.add("LABELS", color=_BLUE)
    if foreign := next((words for words, _, _ in labels if not words.isascii()), None):
        notice(
            f"names such as {quoted(foreign)} are text in the DXF; to engrave them, pick a font that has them"
        )
    space = drawing.modelspace()
    for words, (x, y), size in labels:
        label = space.add_text(_dxf_text(words), height=size * _CAPITAL, dxfattribs={"layer": "LABELS"})
        label.set_placement((x, height - y), align=TextEntityAlignment.MIDDLE_CENTER)
    for points, closed in cuts:
        upright = [(round(x, 9), round(height - y, 9)) for x, y in points]
        space.add_lwpolyline(upright, close=closed, dxfattribs={"layer": "CUT"})
    stream = io.StringIO()
    drawing.write(stream)
    return stream.getvalue().encode()


def _dxf_text(words: str) -> str:
    """The words with DXF's own codes (``%%d``, ``%<field>%``, ``^J``, ``\\U+0041``) made plain."""
    words = printable(words).replace("^", "^ ")
    for code in ("U+", "M+", "u+", "m+"):
        words = words.replace("\\" + code, "\\U+005C" + code)
    return words.replace("%", "%%%") if "%%" in words or "%<" in words else words


def _sheet(plan: Toolpath, cell_mm: float, margin: float) -> _Sheet:
    xs, ys = zip(*(point for cut in plan.cuts for point in cut.points), strict=True)
    left, top = min(xs), min(ys)

    def placed(point: Point) -> Point:
        return (point[0] - left) * cell_mm + margin, (point[1] - top) * cell_mm + margin

    right, bottom = placed((max(xs), max(ys)))
    return _Sheet(
        [Stroke(list(map(placed, points)), closed) for points, closed in plan.cuts],
        [(words, placed(at), svg.label_size(words, room) * cell_mm) for words, at, room in plan.labels],
        right + margin,
        bottom + margin,
    )
