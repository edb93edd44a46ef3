"""Run the suites: ``python -m benchmarks [SUITE ...] [--peer NAME=PATH ...] [--only WORD] [--seed N]``."""

import argparse
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Bench


def main() -> None:
    suites = sorted(path.stem for path in (Path(__file__).parent / "suites").glob("[!_]*.py"))
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"default: all of {', '.join(suites)}")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=PATH", help="a peer's program")
    parser.add_argument("--only", default="", metavar="WORD", help="only work whose name holds this")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the first seed of the hunt")
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(suites):
        parser.error(f"no suite named {min(unknown)}")
    if any("=" not in peer for peer in arguments.peer):
        parser.error("give each peer as NAME=PATH")
    bench = Bench(dict(peer.split("=", 1) for peer in arguments.peer), arguments.only, arguments.seed)
    bench.row("work", "Dovetile", "against", "ratio", "target")
    bench.row(*["---"] * 5)
    for suite in arguments.suites or suites:
        import_module(f"benchmarks.suites.{suite}").run(bench)


main()
