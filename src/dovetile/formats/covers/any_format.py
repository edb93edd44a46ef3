"""Reading an exact cover file in any of its forms."""

from dovetile.formats.covers.dimacs import from_dimacs, is_dimacs
from dovetile.formats.covers.table import from_matrix, is_matrix, unwrapped
from dovetile.formats.covers.text import CoverFile, from_text
from dovetile.formats.files import decode, unpacked
from dovetile.formats.lines import accounting, question_in


def parse_cover(data: bytes, name: str) -> CoverFile:
    with accounting(name):
        text = question_in(decode(unpacked(data)))
        if is_dimacs(text):
            return from_dimacs(text)
        text = unwrapped(text, name)
        return from_matrix(text) if is_matrix(text, name) else from_text(text)
