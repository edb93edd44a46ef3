"""``-o FILE`` and ``--style``: where a command's picture goes."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from dovetile.cli.options import Command
from dovetile.errors import InputError

if TYPE_CHECKING:
    from dovetile.render.scene import Scene


class Output:
    """The file that a user asked for. ``style`` is None unless they chose one."""

    def __init__(self, path: str, style: str | None) -> None:
        self.path = path
        self.style = style
        self.ending = os.path.splitext(path)[1].lower()

    def save(self, scene: Scene) -> None:
        """Write the scene in the format that the file's ending names."""
        from dovetile.formats.files import write_whole
        from dovetile.render.svg import to_svg

        write_whole(self.path, to_svg(scene))


def output_options(styles: Sequence[str] = (), endings: Sequence[str] = ()) -> Callable[[Command], Command]:
    """Add ``-o`` and ``--style``. The command gets ``output``, an ``Output`` or None.

    ``styles`` are the command's own kinds of picture. ``endings`` are files that it writes by itself.
    """
    known = [".svg", *endings]

    def decorate(command: Command) -> Command:
        @click.option("-o", "--output", "path", metavar="FILE", help=f"Write a file: {', '.join(known)}.")
        @click.option("--style", type=click.Choice(styles), hidden=not styles, help="The kind of picture.")
        @wraps(command)
        def with_output(path: str | None, style: str | None, **options: Any) -> int:
            output = None if path is None else Output(path, style)
            if output and output.ending not in known:
                raise InputError(f"cannot write this kind of file; end it in {', '.join(known)}", source=path)
            return command(output=output, **options)

        return with_output

    return decorate
