"""How a packing's answer is printed."""

from collections.abc import Iterator

from dovetile.cli import report
from dovetile.cli.puzzle_input import was_drawn
from dovetile.packing.answers import Answer
from dovetile.render.writers.packing_text import lines_of
from dovetile.render.writers.terminal import wants_colour
from dovetile.words import printable


def show(answer: Answer, *, last: bool = True) -> int:
    if answer.status == "stopped" and not answer.placements:
        return report.failure("stopped", "time ran out, so nothing is proved")
    code = report.answer(answer.status, lambda: _keys(answer), lines(answer), last=last)
    if answer.reason and answer.reason.kind == "area" and answer.puzzle.labels and not report.wants_json():
        report.notice("this puzzle's cells have labels; name those that stay open with --leave")
    if report.wants_json():
        report.aside(as_read(answer))
    return code


def as_read(answer: Answer) -> Iterator[str]:
    """The pieces and the board, where areas that do not add up may come of a misread drawing."""
    if answer.reason and answer.reason.kind == "area" and was_drawn():
        from dovetile.render.writers.puzzle_text import puzzle_lines

        yield from ("", *puzzle_lines(answer.puzzle))


def _keys(answer: Answer) -> report.Keys:
    from dovetile.formats.answers.packing import answer_to_json

    return answer_to_json(answer)


def lines(answer: Answer) -> Iterator[str]:
    if answer.reason:
        from dovetile.render.writers.reason_text import reason_lines

        yield f"No solution: {printable(answer.reason.message)}."
        yield from reason_lines(answer.puzzle, answer.reason, wants_colour())
        yield from as_read(answer)
        return
    yield from lines_of(answer.puzzle, answer.placements, wants_colour())
    if answer.hidden:
        yield ""
        yield f"{answer.hidden:,} more piece{'s' * (answer.hidden != 1)} to lay."
    if answer.proved_best is not None:
        verdict = "proved the most" if answer.proved_best else "the most found, but not proved best"
        yield ""
        yield f"Covered {answer.covered:,} of {len(answer.puzzle.region):,} cells: {verdict}."
