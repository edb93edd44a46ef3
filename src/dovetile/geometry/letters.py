"""The polyominoes that have letters: Solomon Golomb's for the pentominoes, and the usual smaller ones."""

import re

LETTERS = {
    1: {"O": "#"},
    2: {"D": "##"},
    3: {"I": "###", "L": "#./##"},
    4: {"I": "####", "O": "##/##", "T": "###/.#.", "S": ".##/##.", "L": "#./#./##"},
    5: {
        "F": ".##/##./.#.",
        "I": "#####",
        "L": "#./#./#./##",
        "N": "##../.###",
        "P": "##/##/#.",
        "T": "###/.#./.#.",
        "U": "#.#/###",
        "V": "#../#../###",
        "W": "#../##./.##",
        "X": ".#./###/.#.",
        "Y": ".#/##/.#/.#",
        "Z": "##./.#./.##",
    },
}
_MIRROR_TWINS = {4: {"J": ".#/.#/##", "Z": "##./.##"}}  # of L and S, as Tetris names them


def drawing_named(name: str) -> str | None:
    """The polyomino with a name such as ``T4``; a letter alone means the pentomino."""
    found = re.fullmatch(r"([A-Z])([1-5]?)", name.upper())
    return _named(int(found[2] or 5)).get(found[1]) if found else None


def letters_of_size(size: int) -> list[str]:
    return list(_named(size))


def _named(size: int) -> dict[str, str]:
    return LETTERS[size] | _MIRROR_TWINS.get(size, {})
