"""Checking whatever an answer claims: solutions, a hint, a best cover or a reason."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dovetile.errors import Stopped
from dovetile.packing.answers import Reason
from dovetile.packing.checking import Laid, solution_fault
from dovetile.search.budget import Budget

if TYPE_CHECKING:
    from dovetile.packing.puzzle import Puzzle


class Claim(NamedTuple):
    """A ``reason``, or ``solutions``, which are partial if they are a ``hint`` or say what is ``covered``."""

    solutions: Sequence[Sequence[Laid]] = ()
    reason: Reason | None = None
    hint: bool = False
    covered: int | None = None
    proved_best: bool = False


def claim_fault(puzzle: Puzzle, claim: Claim, budget: Budget) -> str | None:
    """What is wrong with a claim, or None if it holds. Raises ``Stopped`` if time runs out first."""
    if claim.reason:
        from dovetile.packing.reasons.checking import reason_fault

        return reason_fault(puzzle, claim.reason, budget)
    for number, laid in enumerate(claim.solutions, 1):
        fault = solution_fault(puzzle, _within(budget, laid), whole=not claim.hint and claim.covered is None)
        if claim.hint:
            fault = fault or _hint_fault(puzzle, laid, budget)
        if claim.covered is not None:
            fault = fault or _cover_fault(puzzle, laid, claim, budget)
        if fault:
            return f"in solution {number}, {fault}" if len(claim.solutions) > 1 else fault
    return None


def _within(budget: Budget, laid: Sequence[Laid]) -> Iterator[Laid]:
    for entry in laid:
        budget.check()
        yield entry


def _hint_fault(puzzle: Puzzle, laid: Sequence[Laid], budget: Budget) -> str | None:
    from dovetile.packing.solving import decide

    rest = decide(puzzle._with(fixed=laid), budget)
    return f"no solution has these pieces there: {rest.message}" if isinstance(rest, Reason) else None


def _cover_fault(puzzle: Puzzle, laid: Sequence[Laid], claim: Claim, budget: Budget) -> str | None:
    from dovetile.packing.most import most

    covered = sum(len(cells) for _, cells in laid)
    if covered != claim.covered:
        return f"the pieces cover {covered:,} cells, not {claim.covered:,}"
    if claim.proved_best:
        best = most(puzzle, budget)
        if best.covered > covered:
            return f"it is not the best, since {best.covered:,} cells can be covered"
        if not best.proved_best:
            raise Stopped("the pieces lie rightly, but time ran out before the cover was proved best")
    return None
