"""What comes back: assemblies, partial assemblies, and the errors that carry them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from dovetile.errors import DovetileError, Stopped
from dovetile.jigsaw.pieces import JigsawPiece, OrientedPiece
from dovetile.results import Drawable, Verdict

Kind = Callable[[Any], str]
Laid = tuple[list[list[OrientedPiece | None]], list[JigsawPiece]]
Finding = Literal["missing", "stray", "mixed", "misfit", "unfinished"]


class Assembly(list[list[OrientedPiece]], Drawable):
    """Rows of pieces: a plain list, which a notebook draws."""

    def __init__(self, rows: Iterable[list[OrientedPiece]] = (), kind: Kind | None = None) -> None:
        super().__init__(rows)
        self._kind = kind  # tells a picture which way the tabs point

    def __reduce__(self) -> tuple[Any, ...]:
        return Assembly, (list(self),)  # a `kind` is often a lambda, which does not pickle


class PartialAssembly(Drawable):
    """The best that could be laid. ``message`` says what is wrong with the box, and ``finding`` names it."""

    def __init__(
        self, finding: Finding, message: str, laid: Laid | Callable[[], Laid], kind: Kind | None = None
    ) -> None:
        self.finding = finding
        self.message = message
        self._laid = laid  # made on first use, so that a search of a million pieces still stops at once
        self._kind = kind

    def _made(self) -> Laid:
        if callable(self._laid):
            self._laid = self._laid()
        return self._laid

    @property
    def rows(self) -> list[list[OrientedPiece | None]]:
        """The board, with None for a gap."""
        return self._made()[0]

    @property
    def leftovers(self) -> list[JigsawPiece]:
        return self._made()[1]

    def __repr__(self) -> str:
        return f"<PartialAssembly: {self.message}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return PartialAssembly, (self.finding, self.message, self._made())


class Reason(NamedTuple):
    """Why there is no assembly."""

    kind: Literal["area", "flats", "no_mate", "unbalanced", "exhausted"]
    message: str


EXHAUSTED = Reason("exhausted", "the search ran out: every way of laying the pieces was tried")


class ImpossibleJigsaw(DovetileError):
    """The pieces make no rectangle. ``reason`` proves it, and ``partial`` is the best that they do make."""

    def __init__(self, reason: Reason, partial: PartialAssembly) -> None:
        super().__init__(reason, partial)
        self.reason = reason
        self.partial = partial

    def __str__(self) -> str:
        return f"{self.reason.message}; {self.partial.message}"


class AmbiguousJigsaw(DovetileError):
    """The pieces go together in more than one way. ``rows`` and ``other`` are two of them."""

    def __init__(self, rows: Assembly, other: Assembly) -> None:
        super().__init__(rows, other)
        self.rows = rows
        self.other = other

    def __str__(self) -> str:
        return "the pieces go together in more than one way; unique=False accepts the first"


class StoppedJigsaw(Stopped):
    """Time ran out. ``partial`` is as far as the search came."""

    def __init__(self, message: str, partial: PartialAssembly) -> None:
        super().__init__(message, partial)
        self.partial = partial

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True)
class EdgeResult(Drawable, Verdict):
    """``rows`` is an assembly, and ``other`` a second one. Without one there is a ``partial``."""

    status: Literal["solved", "ambiguous", "impossible", "stopped"]
    rows: Assembly | None = None
    other: Assembly | None = None
    reason: Reason | None = None
    partial: PartialAssembly | None = None


@dataclass(frozen=True)
class EdgeCount(Verdict):
    """The layouts on one board. A count that was stopped has no numbers."""

    status: Literal["solved", "stopped"]
    total: int | None = None
    up_to_rotation: int | None = None
