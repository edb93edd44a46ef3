"""A jigsaw as lines for a terminal."""

from collections.abc import Iterator

from dovetile.jigsaw.answers import Rows
from dovetile.jigsaw.pieces import OrientedPiece
from dovetile.render.scenes.jigsaw import colour_at
from dovetile.render.writers.terminal import painted
from dovetile.words import printable


def text_rows(rows: Rows, colour: bool) -> Iterator[str]:
    """The names in columns. ``A^1`` is turned one quarter clockwise, and a dot is a gap."""
    words = [[_word(laid) for laid in row] for row in rows]
    width = min(20, max(len(word) for row in words for word in row))
    for y, row in enumerate(words):
        if colour:
            cells = ((f" {word:^{width}} ", rows[y][x], colour_at(x, y)) for x, word in enumerate(row))
            yield "".join(painted(text, shade) if laid else text for text, laid, shade in cells)
        else:
            yield " ".join(word.ljust(width) for word in row).rstrip()


def _word(laid: OrientedPiece | None) -> str:
    return "." if laid is None else printable(str(laid.piece.name)) + (f"^{laid.turns}" if laid.turns else "")
