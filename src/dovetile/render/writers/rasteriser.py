"""A program that turns the SVG on its standard input into a PNG. ``png.rasterised`` runs it."""

import io
import sys

from PIL import Image
from resvg_py import svg_to_bytes

_MM_IN_AN_INCH = 25.4


def main(zoom: float, longest: int, width_mm: float) -> None:
    """Each argument is 0 where it is not given."""
    picture, side = sys.stdin.buffer.read().decode(), longest or None
    png = bytes(svg_to_bytes(svg_string=picture, zoom=zoom or None, width=side, height=side, dpi=96))
    if width_mm:
        image, scaled = Image.open(io.BytesIO(png)), io.BytesIO()
        image.save(scaled, "PNG", dpi=(image.width / width_mm * _MM_IN_AN_INCH,) * 2)
        png = scaled.getvalue()
    sys.stdout.buffer.write(png)


if __name__ == "__main__":
    main(float(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]))
