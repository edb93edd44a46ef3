"""A fit of square tiles as a PNG of their own pixels."""

import io

import numpy as np
from PIL import Image, ImageDraw

from dovetile.jigsaw.answers import BestFit

_DOUBT = "#ff2d55"


def tiles_png(fit: BestFit) -> bytes:
    """The finished picture, with a stroke along the middle of each doubtful join. It must have no gaps."""
    rows = [[np.rot90(laid.piece.pixels, -laid.turns) for laid in row if laid] for row in fit.rows]
    side = len(rows[0][0])
    image = Image.fromarray(np.vstack([np.hstack(row) for row in rows]))
    pen = ImageDraw.Draw(image)
    for (column, _), (x, y) in fit.doubts:
        along = (1, 0) if column == x else (0, 1)
        ends = [(side * (x + share * along[0]), side * (y + share * along[1])) for share in (0.3, 0.7)]
        pen.line(ends, _DOUBT, max(1, side // 28))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
