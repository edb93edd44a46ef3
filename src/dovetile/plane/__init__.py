"""One shape over the whole plane: lattices, classes and Heesch numbers."""

from dovetile.plane.drawing import Tesselate, periodic_drawing

__all__ = ["Tesselate", "periodic_drawing"]
