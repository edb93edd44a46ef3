"""Putting a partial assembly into words."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from dovetile import tuning
from dovetile.errors import quoted
from dovetile.jigsaw.answers import Finding, Kind, Laid, PartialAssembly
from dovetile.jigsaw.by_label.branches import Deepest
from dovetile.jigsaw.layouts import GAP, Layout
from dovetile.jigsaw.partial.best import Draft, topped_up
from dovetile.jigsaw.pieces import Sided, name_of
from dovetile.jigsaw.sizes import spelt, with_article
from dovetile.search.budget import Budget
from dovetile.words import counted

_LISTED = 5


def diagnosis(draft: Draft, pieces: Sequence[Sided], kind: Kind | None, *, whole: bool) -> PartialAssembly:
    """What the best draft says about the box. It is ``whole`` unless time ran out during its making."""
    if not whole:
        laid = draft.pieces - draft.leftovers
        message = f"{laid:,} of {counted(len(pieces), 'piece')} go together, and perhaps more"
        return PartialAssembly("unfinished", message, lambda: _laid(draft.layout, pieces), kind)
    finding, message = _words(draft, pieces)
    return PartialAssembly(finding, message, lambda: _laid(draft.layout, pieces), kind)


def stopped(
    found: Sequence[Layout], record: Deepest, pieces: Sequence[Sided], kind: Kind | None
) -> PartialAssembly:
    """As far as a search had come when time ran out."""
    if found:
        message = "every piece is laid, but time ran out before that was proved to be the only way"
        return PartialAssembly("unfinished", message, lambda: _laid(found[0], pieces), kind)
    if record.best is None:
        return unfinished(0, lambda: Layout(1, [GAP]), pieces, kind)
    laid, board, search = record.best
    if len(board.order) > tuning.TOP_UP_CELLS:
        return unfinished(laid, lambda: board.layout(search.deepest(), Budget()), pieces, kind)
    layout = topped_up(board, search.deepest())
    return unfinished(len(layout.slots) - layout.slots.count(GAP), lambda: layout, pieces, kind)


def unfinished(
    laid: int, layout: Callable[[], Layout], pieces: Sequence[Sided], kind: Kind | None
) -> PartialAssembly:
    message = f"{laid:,} of {counted(len(pieces), 'piece')} laid when time ran out"
    return PartialAssembly("unfinished", message, lambda: _laid(layout(), pieces), kind)


def _words(draft: Draft, pieces: Sequence[Sided]) -> tuple[Finding, str]:
    layout, gaps, spare = draft.layout, draft.gaps, draft.leftovers
    size, puzzle = spelt(layout.size), f"{with_article(layout.size)} puzzle"
    if draft.second:
        one, two = (_puzzle(each) for each in (layout, draft.second))
        rest = Draft(draft.second, spare).leftovers
        besides = f", and {counted(rest, 'piece')} besides" if rest else ""
        return "mixed", f"the box holds two puzzles mixed together: {one} and {two}{besides}"
    cells = (cell for cell, slot in enumerate(layout.slots) if slot == GAP)
    places = _listed(
        (f"column {cell % layout.width}, row {cell // layout.width}" for cell in cells), gaps, "; "
    )
    if not spare and gaps > draft.pieces:
        return "missing", f"most pieces are missing: these make only part of a puzzle of at least {size}"
    if not spare:
        verb = "is" if gaps == 1 else "are"
        return "missing", f"{counted(gaps, 'piece')} {verb} missing from {puzzle}, at {places}"
    names = _listed((quoted(name_of(piece)) for piece in _leftovers(layout, pieces)), spare, ", ")
    if not gaps:
        return "stray", f"{puzzle} is complete without {counted(spare, 'stray piece')}: {names}"
    empty = f"the best {size} assembly found has {counted(gaps, 'gap')} ({places})"
    if gaps == spare:
        return "misfit", f"{empty} and {counted(spare, 'piece')} left over ({names})"
    cause = counted(abs(gaps - spare), "missing piece" if gaps > spare else "stray piece")
    return "misfit", f"{empty} and {counted(spare, 'piece')} left over ({names}), which suggests {cause}"


def _puzzle(layout: Layout) -> str:
    gaps = layout.slots.count(GAP)
    return f"one of {spelt(layout.size)}" + (f" that lacks {counted(gaps, 'piece')}" if gaps else "")


def _listed(items: Iterable[str], number: int, between: str) -> str:
    more = f" and {number - _LISTED:,} more" if number > _LISTED else ""
    return between.join(islice(items, _LISTED)) + more


def _leftovers(layout: Layout, pieces: Sequence[Sided]) -> list[Sided]:
    laid = {slot >> 2 for slot in layout.slots}
    return [piece for number, piece in enumerate(pieces) if number not in laid]


def _laid(layout: Layout, pieces: Sequence[Sided]) -> Laid:
    return layout.rows(pieces, Budget()), _leftovers(layout, pieces)


def is_far_off(partial: PartialAssembly, pieces: int) -> bool:
    """Whether so little fits that the rules are likelier to be wrong than the box."""
    faults = len(partial.leftovers) + sum(row.count(None) for row in partial.rows)
    return partial.finding in ("missing", "misfit") and faults > max(2, pieces // 4)
