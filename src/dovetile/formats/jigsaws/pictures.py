"""A PNG, JPEG or TIFF file as RGB pixels."""

import io
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from dovetile import limits
from dovetile.errors import InputError


def pixels_of(data: bytes) -> NDArray[np.uint8]:
    """Rows of pixels, upright by the EXIF tag, and on white where the picture is transparent."""
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "TIFF"]) as image,
        ):
            limits.within(image.width * image.height, limits.PICTURE_PIXELS, "pixels")
            upright = ImageOps.exif_transpose(image) or image
            if upright.mode.startswith("I"):  # 16 bits a pixel, which Pillow would clip to 8
                upright = upright.convert("I").point(lambda level: level / 256).convert("L")
            white = Image.new("RGBA", upright.size, "white")
            white.alpha_composite(upright.convert("RGBA"))
            return np.asarray(white.convert("RGB"))
    except (InputError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise InputError(f"the picture is over the limit of {limits.PICTURE_PIXELS:,} pixels") from None
    except UnidentifiedImageError:
        raise InputError("this is not a PNG, JPEG or TIFF picture") from None
    except Exception:  # Pillow's decoders raise errors of many kinds
        raise InputError("the picture is damaged or cut short") from None
