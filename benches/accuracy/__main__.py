"""Compares locscope's definitions and calls with those of each language's own front end."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from . import answers, floors, front_ends
from .comparison import Comparison, compare
from .packages import OWN_CODE, PACKAGES, unpacked

PROGRAM = "python3 -m benches.accuracy"
DEBUG_BUILD = Path(__file__).resolve().parents[2] / "target/debug/locscope"


def show(language: str, comparisons: dict[str, Comparison], with_faults: bool) -> None:
    for subject, comparison in comparisons.items():
        figures = [f"{name} {'-' if it is None else format(it, '.4f')}" for name, it in comparison.figures.items()]
        print(f"{language:<10} {comparison.expected:>6} {subject:<11}", *figures, sep="  ", flush=True)
        if with_faults:
            for fault in comparison.faults:
                print(f"    {fault}")


def measure(language: str, options: argparse.Namespace) -> floors.Figures:
    with unpacked(PACKAGES[language]) as folder:
        comparisons = compare(options.locscope, language, folder, answers.load(language))
    show(language, comparisons, options.faults)
    return floors.reached(comparisons)


def check(options: argparse.Namespace) -> None:
    """Fail if a figure on a pinned package is below its floor."""
    known, breaches = floors.load(), []
    for language in options.languages:
        breaches += [f"{language}: {it}" for it in floors.breaches(known.get(language, {}), measure(language, options))]
    if breaches:
        advice = f"`{PROGRAM} check LANGUAGE --faults` lists what is wrong. `{PROGRAM} floors` accepts the figures."
        sys.exit("\n".join([*breaches, advice]))


def set_floors(options: argparse.Namespace) -> None:
    """Make the present figures the floors."""
    known = floors.load()
    for language in options.languages:
        figures = measure(language, options)
        for breach in floors.breaches(known.get(language, {}), figures):
            print(f"    accepted: {breach}")
        known[language] = figures
    floors.store(known)


def store_answers(options: argparse.Namespace) -> None:
    """Ask the front ends about the pinned packages, and store their answers."""
    for language in options.languages:
        package = PACKAGES[language]
        with unpacked(package) as folder:
            rows = front_ends.ask(language, folder, package.flags, calls_in=OWN_CODE if package.calls_from else "")
        found = answers.Answers(rows)
        if not found.definitions or (front_ends.FRONT_ENDS[language].has_calls and not found.calls):
            sys.exit(f"{package.name}: the front end found no definitions or no calls. See its errors above.")
        answers.store(language, rows)
        print(f"{language}: {len(found.parsed)} files, {len(found.definitions)} definitions, {len(found.calls)} calls")


def compare_folder(options: argparse.Namespace) -> None:
    """Compare locscope with the front end on any folder."""
    rows = front_ends.ask(options.language, options.folder, options.flag, calls_in=None if options.no_calls else "")
    comparisons = compare(options.locscope, options.language, options.folder, answers.Answers(rows))
    show(options.language, comparisons, options.faults)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog=PROGRAM, description=__doc__)
    measuring = argparse.ArgumentParser(add_help=False)
    binary = os.environ.get("LOCSCOPE", DEBUG_BUILD)
    measuring.add_argument("--locscope", type=Path, default=binary, help="by default $LOCSCOPE, or the debug build")
    measuring.add_argument("--faults", action="store_true", help="list what is missed, extra or wrong")
    commands = parser.add_subparsers(required=True, dest="command")
    for name, run, parents in [
        ("check", check, [measuring]),
        ("floors", set_floors, [measuring]),
        ("answers", store_answers, []),
    ]:
        command = commands.add_parser(name, help=run.__doc__, parents=parents)
        command.add_argument("languages", nargs="*", default=list(PACKAGES), help="by default all")
        command.set_defaults(run=run)
    command = commands.add_parser("compare", help=compare_folder.__doc__, parents=[measuring])
    command.add_argument("language", choices=front_ends.FRONT_ENDS)
    command.add_argument("folder", type=Path)
    command.add_argument("--flag", action="append", default=[], help="for the C or C++ compiler, as in --flag=-DNAME")
    command.add_argument("--no-calls", action="store_true", help="compare definitions only")
    command.set_defaults(run=compare_folder, languages=[])
    options = parser.parse_args()
    if unknown := set(options.languages) - PACKAGES.keys():
        parser.error(f"no package is pinned for {', '.join(sorted(unknown))}; choose from {', '.join(PACKAGES)}")
    return options


if __name__ == "__main__":
    try:
        chosen = arguments()
        chosen.run(chosen)
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"{error}\ndocs/accuracy.md says what must be built and installed.")
