"""The colours of pieces, all light enough to carry dark labels, and the usual size of a cell."""

CELL_MM = 10.0
INK = "#22262e"
BOARD = "#eceae4"
PAPER = "#ffffff"

_COLOURS = (
    "#f28e7c", "#7fb8e6", "#f6d365", "#8fd19e", "#c7a4e8", "#f7b267",
    "#6fd0cb", "#f4a6c6", "#c3d96b", "#a0a8f0", "#d9b48f", "#b5c9d3",
    "#e8706f", "#5aa0d8", "#e3b93c", "#62b983", "#b083d6", "#ffd9b0",
)  # fmt: skip
SIZE = len(_COLOURS)


def colour(number: int) -> str:
    return _COLOURS[number % len(_COLOURS)]


def channels(colour: str) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


def shaded(colour: str, light: float) -> str:
    """The colour darkened, for ``light`` from 0 to 1."""
    return "#" + "".join(f"{round(channel * light):02x}" for channel in channels(colour))
