"""From the paper's recipe to the default, one change at a time."""

from typing import Any

from tabnet_edu.estimators import TabNetClassifier

# Each rung hands these arguments back to their defaults.
RUNGS = {
    "the paper's recipe": (),
    "a leaner shape": ("n_d", "n_a", "n_shared", "n_independent", "virtual_batch_size"),
    "weight decay, higher rate": ("weight_decay", "learning_rate"),
    "embeddings": ("n_bins", "embedding_dim"),
    "strict masks": ("strict_masks",),
    "dropout": ("dropout",),
    "averaged weights": ("averaging",),
    "Muon": ("optimizer",),
    "the automatic fine": ("lambda_sparse",),
}


def ladder() -> dict[str, dict[str, Any]]:
    """For each rung, all the changes to ``presets.paper()`` up to and including its own.

    >>> ladder()["weight decay, higher rate"]["n_shared"]
    1
    """
    defaults, changes, rungs = TabNetClassifier().get_params(), dict[str, Any](), {}
    for rung, names in RUNGS.items():
        rungs[rung] = changes = changes | {name: defaults[name] for name in names}
    return rungs
