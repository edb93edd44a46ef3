"""Reading an exact cover file in any of its forms."""

from dovetile.formats.covers.table import from_matrix, is_matrix
from dovetile.formats.covers.text import CoverFile, from_text
from dovetile.formats.files import decode, reading, unpacked


def parse_cover(data: bytes, name: str) -> CoverFile:
    with reading(name):
        text = decode(unpacked(data))
        return from_matrix(text) if is_matrix(text, name) else from_text(text)
