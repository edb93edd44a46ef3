"""Floors: large regions and plentiful pieces, in time and memory near linear in the area.

A *site* is the region and the pieces' forms, with no list of placements. A *floor* is a site partly covered.
A *window* is a small part of it that is solved as an exact cover. A *block* is a small box that the pieces
fill. A *skyline* search fills a site valley by valley.
``docs/floors.md`` describes the methods.
"""
