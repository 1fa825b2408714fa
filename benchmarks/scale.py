"""Time per epoch and peak memory as a table grows. For Linux and macOS."""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
import torch

from benchmarks.report import command_line, publish, seconds
from tabnet_edu import TabNetClassifier

SIZES = [(100_000, 50), (1_000_000, 50), (20_000, 100), (20_000, 1_000)]
# The default recipe sizes itself to the table. With these, only the table grows.
FIXED: dict[str, Any] = {"n_d": 32, "n_bins": 8, "embedding_dim": 4, "batch_size": 1024}


def measure(size: tuple[int, int], settings: dict[str, Any]) -> dict[str, str]:
    X = np.random.default_rng(0).standard_normal(size, np.float32)
    model = TabNetClassifier(**settings, max_epochs=1, verbose=False)
    torch.optim.Adam([torch.zeros(1)])  # the first optimiser pays for torch's lazy imports
    fit = seconds(lambda: model.fit(X, X[:, 0] > X[:, 1]))
    predict = seconds(lambda: model.predict(X))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "table, MB": f"{X.nbytes / 1e6:,.0f}",
        "`fit` for one epoch, s": f"{fit:.1f}",
        "`predict`, s": f"{predict:.1f}",
        "peak memory, MB": f"{peak * (1 if sys.platform == 'darwin' else 1024) / 1e6:,.0f}",
    }


def main() -> None:
    keep = command_line(__doc__).parse_args().keep
    with ProcessPoolExecutor(max_workers=1, max_tasks_per_child=1) as pool:
        lines = {
            f"{size[0]:,} × {size[1]:,}{note}": pool.submit(
                measure, size, settings
            ).result()
            for sizes, settings, note in [
                (SIZES, FIXED, ""),
                (SIZES[1:2], {}, ", defaults"),
            ]
            for size in sizes
        }
    publish("scale", pd.DataFrame(lines).T.rename_axis("rows × columns"), keep)


if __name__ == "__main__":
    main()
