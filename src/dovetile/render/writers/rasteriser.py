"""A program that turns the SVG on its standard input into a PNG. ``png.rasterised`` runs it.

Standard error gets the library's log, which names each character that no font has.
"""

import io
import os
import sys

from PIL import Image
from resvg_py import svg_to_bytes

_MM_IN_AN_INCH = 25.4


def main(zoom: int, longest: int, width_mm: float) -> None:
    """Each argument is 0 where it is not given."""
    picture, side = sys.stdin.buffer.read().decode(), longest or None
    result = os.dup(1)
    os.dup2(2, 1)  # the log would go to standard output
    png = bytes(
        svg_to_bytes(
            svg_string=picture, zoom=zoom or None, width=side, height=side, dpi=96, log_information=True
        )
    )
    if width_mm:
        image, scaled = Image.open(io.BytesIO(png)), io.BytesIO()
        image.save(scaled, "PNG", dpi=(image.width / width_mm * _MM_IN_AN_INCH,) * 2)
        png = scaled.getvalue()
    with open(result, "wb") as file:
        file.write(png)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]))
