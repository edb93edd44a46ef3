"""``-o FILE``, ``--style`` and the measures of things to make: where a command's picture goes."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, overload

import click

from dovetile.cli.options import Command
from dovetile.errors import InputError
from dovetile.render import products
from dovetile.render.products import Settings

if TYPE_CHECKING:
    from dovetile.packing import Answer, Puzzle
    from dovetile.render.scene import Scene

_STYLE_HELP = "The kind of picture. laser cuts each shared edge once; laser-pieces spreads the pieces apart."


class Output:
    """The file that a user asked for. ``style`` is None unless they chose one of the command's own."""

    def __init__(
        self,
        path: str,
        style: str | None = None,
        settings: Settings = products.DEFAULTS,
        own: Sequence[str] = (),
    ) -> None:
        self.path = path
        self.ending = os.path.splitext(path)[1].lower()
        self.style = style if style in own else None
        self._shared_style = None if style in own else style
        self._settings = settings

    def check(self, endings: Sequence[str], own_endings: Sequence[str]) -> None:
        """Refuse now what could not be written after the search."""
        if self.ending not in (*endings, *own_endings):
            raise InputError(
                f"cannot write this kind of file; end it in {', '.join([*endings, *own_endings])}"
            )
        if os.path.isdir(self.path):
            raise InputError("cannot write it: it is a folder")
        if not os.path.isdir(os.path.dirname(self.path) or "."):
            raise InputError("cannot write it: its folder does not exist")
        if self.ending not in own_endings:
            products.chosen_style(self.ending, self._shared_style, self._settings)
        elif self._shared_style or self._settings != products.DEFAULTS:
            raise InputError(
                f"--style, --cell-mm, --kerf and --clearance have no effect on {self.ending} files"
            )

    def save(self, scene: Scene) -> None:
        """Write the scene in the format that the file's ending names."""
        self.write(products.scene_bytes(scene, self.ending, self._shared_style, self._settings))

    def save_packing(self, subject: Answer | Puzzle) -> None:
        """Write an answer or a puzzle. Where only a solution would do, say so and write nothing."""
        try:
            self.write(products.packing_bytes(subject, self.ending, self._shared_style, self._settings))
        except products.NoSolution:
            if not hasattr(subject, "status"):
                raise
            from dovetile.cli.report import notice

            notice(f"{self.path} was not written, since there is no solution to show")

    def write(self, content: str | bytes) -> None:
        from dovetile.formats.files import write_whole

        write_whole(self.path, content)


def output_options(styles: Sequence[str] = (), endings: Sequence[str] = ()) -> Callable[[Command], Command]:
    """Add ``-o``, ``--style``, ``--cell-mm`` and ``--kerf``. The command gets an ``output`` or None.

    ``styles`` are the command's own kinds of picture. ``endings`` are files that it writes by itself.
    """
    return lambda command: _with_output(
        command, products.SCENE_STYLES, products.SCENE_ENDINGS, styles, endings
    )


@overload
def packing_output_options(command: Command) -> Command: ...
@overload
def packing_output_options(*, endings: Sequence[str] = ()) -> Callable[[Command], Command]: ...
def packing_output_options(command: Command | None = None, *, endings: Sequence[str] = ()) -> Any:
    """The same for ``save_packing``, with the sheet, STL and CSV. Works with or without brackets."""
    if command is None:
        return partial(packing_output_options, endings=endings)
    clearance = click.option(
        "--clearance",
        type=float,
        metavar="MM",
        help=f"For STL: the gap between neighbouring pieces. Default: {products.CLEARANCE_MM:g}.",
    )
    return _with_output(clearance(command), products.PACKING_STYLES, products.PACKING_ENDINGS, (), endings)


def _with_output(
    command: Command,
    styles: Sequence[str],
    endings: Sequence[str],
    own_styles: Sequence[str],
    own_endings: Sequence[str],
) -> Command:
    choices = click.Choice(list(dict.fromkeys([*own_styles, *styles])), case_sensitive=False)
    kinds = ", ".join(dict.fromkeys([*own_endings, *endings]))

    @click.option("-o", "--output", "path", metavar="FILE", help=f"Write a file: {kinds}.")
    @click.option("--style", type=choices, help=_STYLE_HELP)
    @click.option(
        "--cell-mm", type=float, metavar="MM", help=f"A cell's size. Default: {products.CELL_MM:g}."
    )
    @click.option("--kerf", type=float, metavar="MM", help="The width that a laser burns away.")
    @wraps(command)
    def with_output(path: str | None, style: str | None, **options: Any) -> int:
        settings = Settings(*(options.pop(name, None) for name in ("cell_mm", "kerf", "clearance")))
        if path is None:
            if settings != products.DEFAULTS or (style and style not in own_styles):
                raise InputError(
                    "--style, --cell-mm, --kerf and --clearance need a file to write: add -o FILE"
                )
            return command(output=None, **options)
        from dovetile.formats.files import reading

        output = Output(path, style, settings, own_styles)
        with reading(path):
            output.check(endings, own_endings)
        return command(output=output, **options)

    return with_output
