"""Plots of a fitted model's explanations and of its training."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from tabnet_edu.viz.style import ATTENTION, DATA, INK, MASK_COLOURS, OUTPUT, TRAINING

if TYPE_CHECKING:
    from tabnet_edu.explain import Explanation

LONGEST_NAME = 26


def plot_masks(
    explanation: "Explanation",
    rows: int | Sequence[int] = 50,
    *,
    top: int = 20,
    ax: Axes | None = None,
) -> Axes:
    """Draw each step's masks side by side: a stripe for each row, white for exactly zero.

    Args:
        explanation: The result of a model's ``explain``.
        rows: How many rows to draw, from the first; or their positions.
        top: The most columns to draw. Those with the most mask weight are kept.
        ax: Where to draw. By default, a new figure.
    """
    chosen = slice(rows) if isinstance(rows, int | np.integer) else list(rows)
    masks = explanation.masks[:, chosen]
    n_steps, n_rows, _ = masks.shape
    if n_rows == 0:
        raise ValueError("There are no rows to draw.")
    kept = np.sort(_largest(masks.sum(axis=(0, 1)), top))
    ax = ax or new_axes(len(kept))

    image = ax.imshow(
        np.concatenate(masks[:, :, kept]).T,
        cmap=MASK_COLOURS,
        vmin=1e-9,
        vmax=1,
        aspect="auto",
        interpolation="nearest",
        extent=(0.5, n_steps + 0.5, len(kept) - 0.5, -0.5),
    )
    for step in range(1, n_steps):
        ax.axvline(step + 0.5, color=INK, linewidth=1)
    ax.spines[:].set_visible(True)
    ax.set_xticks(range(1, n_steps + 1))
    ax.set_xlabel(f"step ({n_rows} {'row' if n_rows == 1 else 'rows'} in each)")
    _name_columns(ax, list(explanation.columns), kept)
    ax.figure.colorbar(image, ax=ax, label="mask (white is 0)")
    return ax


def plot_importance(
    importance: "Explanation | pd.Series | np.ndarray",
    *,
    top: int = 20,
    ax: Axes | None = None,
) -> Axes:
    """Rank the columns by importance.

    Args:
        importance: An explanation, which is averaged over its rows, or a Series of
            importances indexed by column name.
        top: The most columns to draw.
        ax: Where to draw. By default, a new figure.
    """
    if isinstance(importance, np.ndarray):  # feature_importances_, which has no names
        importance = pd.Series(importance)
    elif not isinstance(importance, pd.Series):
        importance = importance.importance.mean()
    values = importance.to_numpy(dtype=float)
    kept = _largest(values, top)
    ax = ax or new_axes(len(kept))

    bars = ax.barh(range(len(kept)), values[kept], color=ATTENTION)
    ax.bar_label(bars, fmt="{:.1%}", padding=3, fontsize="small")
    ax.margins(x=0.15)
    _show_shares(ax, "share of importance")
    _name_columns(ax, list(importance.index), kept)
    return ax


def plot_row(
    explanation: "Explanation", row: int, *, top: int = 20, ax: Axes | None = None
) -> Axes:
    """Rank the columns for one row, with each bar split by the step it came from.

    Args:
        explanation: The result of a model's ``explain``.
        row: The row's position, from 0.
        top: The most columns to draw.
        ax: Where to draw. By default, a new figure.
    """
    by_step = explanation.shares[:, row, None] * explanation.masks[:, row]
    importance = by_step.sum(axis=0)
    kept = _largest(importance, top)
    if len(kept) < len(importance):  # no room for every column, so none for unused ones
        kept = kept[importance[kept] > 0]
    ax = ax or new_axes(len(kept))

    colours = plt.get_cmap("viridis")(np.linspace(0.1, 0.9, len(by_step)))
    left = np.zeros(len(kept))
    for step, widths in enumerate(by_step[:, kept]):
        label = f"step {step + 1}"
        ax.barh(range(len(kept)), widths, left=left, color=colours[step], label=label)
        left = left + widths
    ax.set_xlim(0, 1.05 * importance.max())
    _show_shares(ax, "share of this row's importance")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), ncols=1 + len(by_step) // 9)
    _name_columns(ax, list(explanation.columns), kept)
    return ax


def plot_history(
    history: pd.DataFrame, best_epoch: int | None = None, *, ax: Axes | None = None
) -> Axes:
    """Draw the training loss by epoch, and the validation score if there is one.

    Args:
        history: A fitted model's ``history_``.
        best_epoch: An epoch to mark, such as the model's ``best_epoch_``.
        ax: Where to draw. By default, a new figure.
    """
    ax = ax or plt.subplots(layout="constrained")[1]
    marker = "o" if len(history) == 1 else ""
    lines = ax.plot(history["loss"], color=TRAINING, marker=marker, label="training loss")
    for column in history.filter(regex="^valid_"):
        label = column.replace("valid_", "validation ").replace("_", " ")
        scale = ax
        if not column.endswith("loss"):  # other units need their own axis
            scale = ax.twinx()
            scale.set_ylabel(label)
            scale.spines["right"].set_visible(True)
        lines += scale.plot(history[column], color=DATA, marker=marker, label=label)
    if best_epoch is not None:
        label = f"epoch kept ({best_epoch})"
        lines.append(ax.axvline(best_epoch, color=OUTPUT, linestyle=":", label=label))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    ax.set(xlabel="epoch", ylabel="loss")
    ax.legend(handles=lines)
    return ax


def _largest(values: np.ndarray, top: int) -> np.ndarray:
    if top < 1:
        raise ValueError(f"top must be 1 or more, got {top}.")
    return np.argsort(-values, kind="stable")[:top]


def new_axes(n_names: int) -> Axes:
    height = max(2.4, 1 + 0.23 * n_names)
    return plt.subplots(figsize=(6.4, height), layout="constrained")[1]


def _show_shares(ax: Axes, label: str) -> None:
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(lambda share, _position: f"{100 * share:g}%")
    ax.set_xlabel(label)


def _name_columns(ax: Axes, names: Sequence[object], kept: np.ndarray) -> None:
    labels = [shorten(str(names[position])) for position in kept]
    ax.set_yticks(range(len(kept)), labels, parse_math=False, usetex=False)
    ax.set_ylim(len(kept) - 0.5, -0.5)
    complete = len(kept) == len(names)
    ax.set_ylabel("column" if complete else f"top {len(kept)} of {len(names)} columns")


def shorten(name: str) -> str:
    """Cut from the middle, since long names tend to differ at one end or the other."""
    name = " ".join(name.split())
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"
