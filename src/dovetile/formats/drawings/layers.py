"""The layers of a solid, drawn side by side."""

import re
from collections.abc import Sequence

from dovetile.formats.lines import Line

_WIDEST = 2000  # rows longer than this are not layers that someone set side by side


def divided(block: Sequence[Line]) -> list[list[Line]] | None:
    """The layers, where a ``/`` or a ``|`` stands between them in every row."""
    if not block or not all("/" in line.text or "|" in line.text for line in block):
        return None
    rows = [re.split("[/|]", line.text) for line in block]
    if len(set(map(len, rows))) > 1 or not all(any(map(str.strip, part)) for part in zip(*rows, strict=True)):
        return None
    return [_flush(block, part) for part in zip(*rows, strict=True)]


def spaced(block: Sequence[Line]) -> list[list[Line]] | None:
    """The layers, where the widest gaps cut every row into full parts of one width."""
    texts = [line.text.strip() for line in block]
    if len(block) < 2 or len(set(map(len, texts))) > 1 or len(texts[0]) > _WIDEST:
        return None
    if not (gaps := re.findall(" +", texts[0])):
        return None
    rows = [text.split(max(gaps)) for text in texts]
    widths = {(len(part), len(part.replace(" ", ""))) for row in rows for part in row}
    if len(widths) > 1 or min(widths)[1] < 2 or any(mark in texts[0] for mark in ",;\t"):
        return None
    return [_flush(block, part) for part in zip(*rows, strict=True)]


def stacked(layers: Sequence[Sequence[Line]]) -> list[Line]:
    """The layers one under another, with a blank line after each."""
    return [line for layer in layers for line in (*layer, Line(layer[-1].number, ""))]


def _flush(block: Sequence[Line], parts: Sequence[str]) -> list[Line]:
    indent = min(len(part) - len(part.lstrip()) for part in parts if part.strip())
    return [Line(line.number, part[indent:].rstrip() or ".") for line, part in zip(block, parts, strict=True)]
