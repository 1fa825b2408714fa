"""Plots of a model's masks and training, and the pieces that chapters display.

The ``plot_*`` functions need only matplotlib. The rest display in a notebook.
"""

from tabnet_edu.viz.diagrams.fitted import model_diagram
from tabnet_edu.viz.display import diagram, mermaid, show, show_page, show_source
from tabnet_edu.viz.explorable import explore
from tabnet_edu.viz.grid import plot_grid
from tabnet_edu.viz.plots import plot_history, plot_importance, plot_masks, plot_row
from tabnet_edu.viz.seeds import plot_seeds
from tabnet_edu.viz.style import ATTENTION, DATA, MASK_COLOURS, OUTPUT, TRAINING, use_style

__all__ = [
    "ATTENTION",
    "DATA",
    "MASK_COLOURS",
    "OUTPUT",
    "TRAINING",
    "diagram",
    "explore",
    "mermaid",
    "model_diagram",
    "plot_grid",
    "plot_history",
    "plot_importance",
    "plot_masks",
    "plot_row",
    "plot_seeds",
    "show",
    "show_page",
    "show_source",
    "use_style",
]
