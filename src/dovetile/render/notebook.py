"""The picture of any value that a notebook shows."""

from importlib import import_module

from dovetile.render.writers.svg import to_svg

_SCENES = {"geometry": "shapes", "puzzle": "packing"}  # otherwise the module has the name of the package


def svg_of(value: object) -> str:
    ours = next(kind for kind in type(value).__mro__ if kind.__module__.startswith("dovetile."))
    package = ours.__module__.split(".")[1]
    return to_svg(import_module(f"dovetile.render.scenes.{_SCENES.get(package, package)}").scene_of(value))
