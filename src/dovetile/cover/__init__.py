"""Exact cover: items, options, and the choice of engine. Knows no geometry."""

from typing import TYPE_CHECKING

__all__ = ["Problem"]

if TYPE_CHECKING:
    from dovetile.cover.problem import Problem
else:

    def __getattr__(name: str) -> object:  # packing uses this package too, and starts sooner without it
        if name == "Problem":
            from dovetile.cover.problem import Problem

            return Problem
        raise AttributeError(f"module 'dovetile.cover' has no attribute {name!r}")
