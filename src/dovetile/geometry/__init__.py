"""Grids, shapes, drawings, symmetries, outlines and the catalogue. Knows no solver."""
