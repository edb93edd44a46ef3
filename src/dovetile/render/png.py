"""A scene as PNG."""

from __future__ import annotations

from dataclasses import replace

from dovetile.render import svg
from dovetile.render.scene import Scene

_SHARPNESS = 2  # pixels to each of the SVG's
_LEAST_ZOOM_FOR_LABELS = 0.2  # smaller ones cannot be read, and take long to set


def to_png(scene: Scene) -> bytes:
    if svg.zoom_of(scene) < _LEAST_ZOOM_FOR_LABELS:
        scene = replace(scene, tiles=[replace(tile, label="") for tile in scene.tiles])
    return rasterised(svg.to_svg(scene))


def rasterised(picture: str, longest: int | None = None) -> bytes:
    """An SVG as PNG; with ``longest``, scaled to have that many pixels on its longer side."""
    from resvg_py import svg_to_bytes

    zoom = None if longest else _SHARPNESS
    return bytes(svg_to_bytes(svg_string=picture, zoom=zoom, width=longest, height=longest, dpi=96))
