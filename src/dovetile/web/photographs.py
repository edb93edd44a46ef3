"""Tells a photograph from a mask, so that its dark pixels are not taken for a board."""

import io

from dovetile import limits
from dovetile.formats.drawings.masks import PNG_SIGNATURE

_JPEG_SIGNATURE = b"\xff\xd8\xff"
_MID_TONES = slice(48, 208)
_MOST_TONES = 32  # a mask in flat colours has a few
_MOST_SHARE = 0.2  # of its pixels; a mask with soft edges has mid-tones only there


def is_photograph(data: bytes) -> bool:
    if not data.startswith(PNG_SIGNATURE):
        return data.startswith(_JPEG_SIGNATURE)
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            pixels = image.width * image.height
            tones = image.convert("L").histogram()[_MID_TONES] if pixels <= limits.CELLS else []
    except Exception:  # Pillow raises errors of many kinds, and the reader of masks names the damage
        return False
    return sum(map(bool, tones)) > _MOST_TONES and sum(tones) > _MOST_SHARE * pixels
