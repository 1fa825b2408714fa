"""The ``tabnet-edu`` command."""

import argparse
import ast
import shlex
import sys
from collections.abc import Sequence
from typing import Any

from tabnet_edu import reproduce
from tabnet_edu.course import lay_out
from tabnet_edu.exercises import progress
from tabnet_edu.reproduce.experiments import RECIPES


def main(arguments: Sequence[str] | None = None) -> None:
    options = parser().parse_args(arguments)
    try:
        options.command(options)
    except (ValueError, OSError) as error:
        sys.exit(f"tabnet-edu: {error}")
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to go on from here.", file=sys.stderr)
        sys.exit(130)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="tabnet-edu", description="Learn and use TabNet.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    about = "lay out a working copy of the course"
    command = commands.add_parser("course", help=about, description=about)
    command.set_defaults(command=lay_out_course)
    command.add_argument("folder", metavar="DIR")

    about = "show which exercises you have solved"
    command = commands.add_parser("progress", help=about, description=about)
    command.set_defaults(command=lambda options: print(progress(options.folder)))
    command.add_argument("folder", metavar="DIR", nargs="?", default=".")

    about = "run one of the paper's experiments, or go on with an interrupted one"
    command = commands.add_parser("reproduce", help=about, description=about)
    command.set_defaults(command=run_experiment)
    add = command.add_argument
    add("name", metavar="NAME", help=", ".join(reproduce.EXPERIMENTS))
    add("--recipe", choices=RECIPES, default="paper", help="paper by default")
    add("--seeds", type=int, metavar="N", help="run seeds 0 to N - 1")
    add("--budget", help="for each fit: updates, such as 5000, or a time, such as 45m")
    add("--device", default="cpu", help="cpu, cuda, mps and so on")
    add(
        "--set",
        type=setting,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="replace one of the recipe's settings; may be repeated",
    )
    add("--data", metavar="FOLDER", help="holds, or will get, the data files")
    add("--out", metavar="FOLDER", default="results", help="./results by default")
    add("--quiet", action="store_true", help="show no progress")
    return top


def setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write NAME=VALUE, such as n_d=32, not {text!r}")
    try:
        return name.strip(), ast.literal_eval(value.strip())
    except (ValueError, SyntaxError):
        return name.strip(), value.strip()  # a bare word, such as entmax


def lay_out_course(options: argparse.Namespace) -> None:
    folder = shlex.quote(str(lay_out(options.folder)))
    print(
        f"The course is in {folder}. With tabnet-edu[book] installed:\n"
        f"  jupyter lab {folder}    # then open book/start_here.ipynb\n"
        f"  jupyter-book build {folder}    # or read it as a website"
    )


def run_experiment(options: argparse.Namespace) -> None:
    path = reproduce.run(
        options.name,
        options.recipe,
        seeds=options.seeds,
        budget=options.budget,
        device=options.device,
        changes=dict(options.set),
        data=options.data,
        out=options.out,
        verbose=not options.quiet,
    )
    table = reproduce.summary(reproduce.results(options.out, options.name))
    print(table.round(4).to_string(na_rep=""), f"\nThe result is in {path}.")
