"""The other things that users wait for, on a small and a large untidy table."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from benchmarks.report import command_line, publish, seconds
from tabnet_edu import TabNetClassifier, TabNetPretrainer, datasets, load, viz


def untidy_table(rows: int) -> tuple[pd.DataFrame, pd.Series]:
    adult, random = datasets.load_adult(), np.random.default_rng(0)
    at = random.integers(len(adult.X_train), size=rows)
    moments = pd.to_datetime(random.integers(15 * 10**8, 17 * 10**8, rows), unit="s")
    X = adult.X_train.iloc[at].assign(seen=moments, born=moments.strftime("%Y-%m-%d"))
    return X, adult.y_train.iloc[at]


def draw(plot: Callable[..., Any], *arguments: Any) -> None:
    plot(*arguments).figure.canvas.draw()
    plt.close("all")


def measure(rows: int, folder: Path) -> dict[str, float]:
    file, page = folder / "model", folder / "report.html"
    X, y = untidy_table(rows)
    model = TabNetClassifier(max_epochs=1, verbose=False).fit(X, y)
    pretrainer = TabNetPretrainer(max_epochs=1, verbose=False).fit(X[:1000])
    told = model.explain(X)
    calls: dict[str, Callable[[], Any]] = {
        "`fit` for one epoch": lambda: model.fit(X, y),
        "`predict`": lambda: model.predict(X),
        "`predict` one row": lambda: model.predict(X[:1]),
        "`explain`": lambda: model.explain(X).importance,
        "`impute`": lambda: pretrainer.impute(X),
        "`report`, with no refits": lambda: model.report(X, y, X, y, page, refits=0),
        "`save`": lambda: model.save(file),
        "`load`": lambda: load(file),
        "`plot_masks`": lambda: draw(viz.plot_masks, told),
        "`plot_importance`": lambda: draw(viz.plot_importance, told),
        "`plot_row`": lambda: draw(viz.plot_row, told, 0),
    }
    return {name: min(seconds(call) for _ in range(3)) for name, call in calls.items()}


def import_time(modules: str) -> float:
    command = [sys.executable, "-c", f"import {modules}"]
    return min(seconds(lambda: subprocess.run(command, check=True)) for _ in range(3))


def main() -> None:
    keep = command_line(__doc__).parse_args().keep
    plt.switch_backend("agg")
    with tempfile.TemporaryDirectory() as folder:
        times = {f"{n:,} rows": measure(n, Path(folder)) for n in (1_000, 200_000)}
    table = pd.DataFrame(times)
    for modules in ("tabnet_edu", "pytorch_tabnet.tab_model"):
        table.loc[f"`import {modules}`"] = import_time(modules)
    publish(
        "everyday", (1000 * table).map("{:,.1f}".format).rename_axis("milliseconds"), keep
    )


if __name__ == "__main__":
    main()
