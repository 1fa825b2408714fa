"""How good a model's predictions are, in the measures that suit its target."""

from typing import Any

import numpy as np
from sklearn.base import is_classifier
from sklearn.metrics import r2_score, roc_auc_score, root_mean_squared_error

MOST_NEW_LABELS = 0.1

Outputs = list[np.ndarray]
"""For each target: rows x classes of probabilities, or rows x 1 of values."""


def outputs_of(model: Any, X: Any) -> Outputs:
    if not is_classifier(model):
        values = model.predict(X)
        return [column[:, None] for column in values.reshape(len(values), -1).T]
    chances = model.predict_proba(X)
    return chances if isinstance(chances, list) else [chances]


def truth_of(model: Any, y: Any, n_rows: int, held_out: bool = True) -> np.ndarray:
    """Rows x targets: class codes, or numbers in their own units.

    A rare class may have fallen wholly among the held-out rows. It gets the code -1, and
    so counts as wrong. Many new labels are more likely a mistake, and are refused.
    """
    target = model.target_
    if is_classifier(model):
        truth = target.encode(y, allow_new=held_out)
        truth = truth if (truth < 0).mean() <= MOST_NEW_LABELS else target.encode(y)
    else:
        truth = target.decode(target.encode(y)).reshape(-1, len(target.centre))
    if len(truth) != n_rows:
        raise ValueError(f"X has {n_rows:,} rows but y has {len(truth):,}.")
    return truth


def scores(truth: np.ndarray, outputs: Outputs) -> dict[str, float]:
    """Each measure that applies, averaged over targets. The first is the most telling."""
    if truth.dtype.kind == "f":
        values = np.hstack(outputs)
        found = {"R²": r2_score(truth, values)}
        if len(outputs) == 1:  # errors in different units have no mean
            found["RMSE"] = root_mean_squared_error(truth, values)
        return found
    pairs = list(zip(truth.T, outputs, strict=True))
    found = {}
    if all(p.shape[1] == 2 and set(np.unique(codes)) == {0, 1} for codes, p in pairs):
        found["AUC"] = np.mean([roc_auc_score(codes, p[:, 1]) for codes, p in pairs])
    return found | {"accuracy": np.mean([p.argmax(axis=1) == codes for codes, p in pairs])}
