"""One shape over the whole plane: lattices, classes and Heesch numbers."""

from dovetile.plane.classes import Classification, classify
from dovetile.plane.coronas import Heesch
from dovetile.plane.counting import Census, census
from dovetile.plane.drawing import Tesselate, periodic_drawing
from dovetile.plane.periodic import periodic_tilings
from dovetile.plane.tilings import Tiling

__all__ = [
    "Census",
    "Classification",
    "Heesch",
    "Tesselate",
    "Tiling",
    "census",
    "classify",
    "periodic_drawing",
    "periodic_tilings",
]
