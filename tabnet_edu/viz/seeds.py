"""Scores over seeds, with every seed in view."""

from collections.abc import Iterable, Mapping

import numpy as np
from matplotlib.axes import Axes

from tabnet_edu.viz.plots import new_axes
from tabnet_edu.viz.style import DATA, OUTPUT


def plot_seeds(
    scores: Mapping[str, Iterable[float]],
    label: str,
    *,
    published: Mapping[str, float] | None = None,
    style: str = ".3f",
    ax: Axes | None = None,
) -> Axes:
    """Draw a line of dots for each method, one for each seed, with the mean in the margin.

    Args:
        scores: For each method, its score under each seed.
        label: What the score is.
        published: Single figures from elsewhere, drawn first as grey diamonds.
        style: The format of the means, such as ``".1%"``.
        ax: Where to draw. By default, a new figure.
    """
    quoted = {f"published {name}": [value] for name, value in (published or {}).items()}
    lines = quoted | {name: list(values) for name, values in scores.items()}
    ax = ax or new_axes(len(lines) + 1)
    for place, (name, values) in enumerate(lines.items()):
        marker, colour = ("D", OUTPUT) if name in quoted else ("o", DATA)
        ax.plot(values, [place] * len(values), marker, color=colour, alpha=0.75)
        mean = f"{np.mean(values):{style}}"
        ax.text(1.02, place, mean, size=10, va="center", transform=ax.get_yaxis_transform())
    ax.set_yticks(range(len(lines)), list(lines), parse_math=False)
    ax.set(xlabel=label, ylim=(len(lines) - 0.5, -0.5))
    if style.endswith("%"):
        ax.xaxis.set_major_formatter(lambda share, _position: f"{100 * share:.4g}%")
    ax.locator_params(axis="x", nbins=5)
    ax.grid(axis="y")
    return ax
