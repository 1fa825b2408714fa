"""The default recipe: what each ``"auto"`` becomes for a table of a given size."""

import math
from typing import Any, Literal

import numpy as np
import torch
from torch import Tensor

Task = Literal["classes", "numbers", "pretraining"]

FEWEST_BINS = 6


def choose_settings(
    given: dict[str, Any], task: Task, n_rows: int, n_inputs: int, is_warm: bool
) -> dict[str, Any]:
    """The given parameters, with every ``"auto"`` but ``lambda_sparse`` filled in."""
    settings = dict(given)

    def default(name: str, value: Any) -> None:
        if settings[name] == "auto":
            settings[name] = value

    default("learning_rate", 0.01 if is_warm else 0.04)
    if task == "pretraining":
        # A pretrainer's votes must carry the whole row, and its bins must suit the fewest
        # labels: fine-tuning can add bins, but not remove them.
        default("n_d", 64)
        default("n_bins", 2)
        default("optimizer", "adamw")
    default("optimizer", "adamw" if is_warm else "muon")

    default("n_bins", automatic_bins(n_rows, n_inputs))
    # A class label says less about its row than a number does, so it is easier to overfit.
    noise, most = (16, 0.5) if task == "classes" else (8, 0.3)
    default("dropout", round(min(noise / math.sqrt(n_rows), most), 3))
    default("embedding_dim", (8 if n_inputs <= 128 else 4) if settings["n_bins"] else 1)
    default("weight_decay", round(min(max(450 / n_rows, 0.07), 0.25), 3))
    default("n_d", 32 if n_rows < 100_000 else 64)

    largest = 256 if n_rows < 20_000 else 512 if n_rows < 100_000 else 1024
    default("batch_size", min(largest, max(n_rows // 4, 32)))
    batch = min(settings["batch_size"], n_rows)
    ghost = min(settings["virtual_batch_size"], batch)
    settings.update(batch_size=batch // ghost * ghost, virtual_batch_size=ghost)

    per_epoch = n_rows // settings["batch_size"]
    if settings["max_iterations"]:
        default("max_epochs", math.ceil(settings["max_iterations"] / per_epoch))
    default("max_epochs", max(25, math.ceil(140 / per_epoch)))
    return settings


def automatic_bins(n_rows: int, n_inputs: int) -> int:
    """Fewer rows, or more columns to fit with them, call for a smoother model."""
    bins = min(n_rows / (55 * math.sqrt(n_inputs)), 128, 4096 / n_inputs)
    return max(int(bins), FEWEST_BINS)


def fine_tuning_bins(pretrained: int, n_rows: int, n_inputs: int) -> int:
    """The pretrainer's number of bins, unless there are labels enough to fit more."""
    wanted = automatic_bins(n_rows, n_inputs)
    return (
        wanted if pretrained and wanted > max(FEWEST_BINS, 2 * pretrained) else pretrained
    )


def automatic_lambda(loss: Tensor, blind_loss: float, n_rows: int) -> Tensor:
    """The sparsity loss's full weight, given the loss of a model that sees no column.

    The fine is a share of the loss, so that it suits any scale. That share grows with
    the part of the target that is still unexplained, since a spare column is most
    tempting where there is noise to fit, and shrinks once rows are plentiful.
    """
    unexplained = (loss / blind_loss).clamp(0, 1)
    return 0.15 * min(1, 10_000 / n_rows) * unexplained * loss.abs()


def near_tie(n_valid: int) -> float:
    """By what share two validation losses may differ and still be put down to chance.

    Masks sharpen late, so under the automatic fine the later epoch wins such a tie.
    """
    return 12 / n_valid


def bin_edges(numbers: np.ndarray, n_bins: int) -> Tensor:
    """Columns x (bins + 1) edges, between the quantiles of the rows and of the values.

    Plain quantiles would spend every bin of a mostly-zero column on zero.
    """
    edges = np.zeros((numbers.shape[1], n_bins + 1), np.float32)
    for column, out in zip(numbers.T, edges, strict=True):
        values, counts = np.unique(column[~np.isnan(column)], return_counts=True)
        if len(values) > n_bins + 1:
            mass = np.sqrt(counts.clip(max=len(column) / n_bins)).cumsum()
            values = values[mass.searchsorted(np.linspace(0, mass[-1], n_bins + 1))]
        if len(values):
            out[:] = np.pad(values, (0, n_bins + 1 - len(values)), mode="edge")
    return torch.from_numpy(edges)
