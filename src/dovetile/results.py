"""What the results of all three jobs share: a status, and a picture in a notebook."""

from collections.abc import Callable
from typing import ClassVar


class Verdict:
    """A result that is true only if its ``status`` is "solved"."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return getattr(self, "status", None) == "solved"


class Drawable:
    """A value that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return Notebook.svg_of(self)


class Notebook:
    """Pictures are made in a higher layer than the values that they show. ``dovetile`` connects the two."""

    svg_of: ClassVar[Callable[[object], str]]
