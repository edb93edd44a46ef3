"""What ``_repr_svg_`` calls. A value of ``dovetile.X`` is drawn by ``scene_of`` in ``dovetile.render.X``."""

from importlib import import_module

from dovetile.render.svg import to_svg


def svg_of(value: object) -> str:
    ours = next(kind for kind in type(value).__mro__ if kind.__module__.startswith("dovetile."))
    package = ours.__module__.split(".")[1]
    return to_svg(import_module(f"dovetile.render.{package}").scene_of(value))
