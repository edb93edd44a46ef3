"""Public names that are imported on first use, so that a command loads only the job that it runs."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module

_PUBLIC_PACKAGES = [f"dovetile.{name}" for name in ("cover", "jigsaw", "jobs", "packing", "plane")]


def on_first_use(package: str, homes: Mapping[str, str]) -> Callable[[str], object]:
    """A package's ``__getattr__``. ``homes`` maps each module to its public names."""

    def find(name: str) -> object:
        for home, names in homes.items():
            if name in names.split():
                setattr(sys.modules[package], name, value := getattr(import_module(f"dovetile.{home}"), name))
                return value
        if f"{package}.{name}" in _PUBLIC_PACKAGES:
            return import_module(f"{package}.{name}")
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
