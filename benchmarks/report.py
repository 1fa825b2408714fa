"""What every benchmark does: time a call, print a table, keep it for the book."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tabnet_edu.machine import hardware, versions

RESULTS = Path(__file__).parents[1] / "book" / "reference" / "results"
PACKAGES = ("torch", "pytorch-tabnet", "lightgbm")


def seconds(call: Callable[[], Any]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def command_line(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--keep", action="store_true", help="rewrite the book's figures")
    return parser


def geometric_mean(values: pd.Series) -> float:
    return float(np.exp(np.log(values.astype(float)).mean()))


def machine() -> str:
    software = ", ".join(f"{name} {number}" for name, number in versions(*PACKAGES).items())
    return f"{hardware()}, {software}"


def publish(name: str, table: pd.DataFrame, keep: bool) -> None:
    """Print a table of text as Markdown. If ``keep``, make it the book's figure."""
    cells = table.reset_index().fillna("").astype(str)
    lines = [list(cells.columns), ["---"] + ["--:"] * table.shape[1], *cells.to_numpy()]
    text = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    print(f"\n{text}\n{machine()}\n", flush=True)
    if keep:
        RESULTS.mkdir(exist_ok=True)
        (RESULTS / f"{name}.txt").write_text(text, encoding="utf-8")
        (RESULTS / "machine.txt").write_text(machine() + ".\n", encoding="utf-8")
