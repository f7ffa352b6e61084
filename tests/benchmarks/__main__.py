"""`python3 run.py bench [NAMES]`.

A section is a file in sections/: a docstring that gives its method, and `run(seconds)`, a generator (plain or async)
of `(what, value, unit)`.
"""

import argparse
import asyncio
import compileall
import inspect
import platform
import sys
from importlib import import_module
from pathlib import Path

from .cores import CORES, LOAD_CORE, pin

SECTIONS = sorted(path.stem for path in Path(__file__).with_name("sections").glob("*.py"))


def main():
    parser = argparse.ArgumentParser(prog="run.py bench", description="Measure Spellclock on this machine.")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"sections to run: {', '.join(SECTIONS)} (default: all)"
    )
    parser.add_argument("--seconds", type=float, default=10, help="the length of each timed stretch (default: 10)")
    args = parser.parse_args()
    if unknown := set(args.names) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)!r}; choose from {', '.join(SECTIONS)}")
    compile_bytecode()
    pin(LOAD_CORE)
    placing = "server and load each pinned to a core" if len(CORES) > 1 else "server and load not kept apart"
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}; {placing}")
    for name in args.names or SECTIONS:
        section = import_module(f"{__package__}.sections.{name}")
        print(f"\n{name}: {inspect.getdoc(section)}\n", flush=True)
        figures = section.run(args.seconds)
        if inspect.isasyncgen(figures):
            run_fast(show_all(figures))
        else:
            for figure in figures:
                show(*figure)


def compile_bytecode():
    """As an install does. Under PYTHONDONTWRITEBYTECODE, a checkout would be compiled anew at each start."""
    for package in ("protocol", "rules", "server"):
        compileall.compile_dir(import_module(f"spellclock_{package}").__path__[0], quiet=1)


def run_fast(work):
    # The load must outrun the server, so it gets the same event loop.
    (asyncio if sys.platform == "win32" else import_module("uvloop")).run(work)


async def show_all(figures):
    async for figure in figures:
        show(*figure)


def show(what, value, unit):
    decimals = sum(value < size for size in (100, 10, 0.1))
    print(f"  {what:<52}{value:>12,.{decimals}f} {unit}", flush=True)


main()
