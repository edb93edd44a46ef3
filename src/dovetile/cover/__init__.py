"""Exact cover: items, options, and the choice of engine. Knows no geometry."""

from typing import TYPE_CHECKING

from dovetile.lazy import on_first_use

__all__ = ["Problem"]

if TYPE_CHECKING:
    from dovetile.cover.problem import Problem
else:
    __getattr__ = on_first_use(__name__, {"cover.problem": "Problem"})
