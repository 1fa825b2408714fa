"""A fitted model's score beside those of simpler models, on the same rows."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier
from sklearn.exceptions import ConvergenceWarning

from tabnet_edu.baselines import MOST_CATEGORIES, Kind, fit_baseline
from tabnet_edu.explain.scores import outputs_of, scores, truth_of

MOST_CELLS = 500_000_000  # the linear model holds the training table whole, one-hot
RIVALS: dict[str, Kind | None] = {
    "boosted trees": "trees",
    "linear model": "linear",
    "one guess for all rows": None,
}


def compare(
    model: Any, X_train: Any, y_train: Any, X_test: Any, y_test: Any
) -> pd.DataFrame:
    """Held-out scores of this model, of untuned baselines, and of a blind guess.

    The baselines read the columns as the model does, and use no weights.
    """
    X_train, X_test = model._check(X_train), model._check(X_test)
    width = sum(min(codes, MOST_CATEGORIES) or 1 for codes in model.schema_.cardinalities)
    if X_train.shape[0] * width > MOST_CELLS:
        raise ValueError(
            f"The baselines would need {X_train.shape[0]:,} x {width:,} numbers, and the "
            f"limit is {MOST_CELLS:,}. Pass a sample of the training rows."
        )
    known = truth_of(model, y_train, X_train.shape[0], held_out=False)
    truth = truth_of(model, y_test, X_test.shape[0])
    ours = outputs_of(model, X_test)
    lines = {"TabNet": scores(truth, ours)}
    for name, kind in RIVALS.items():
        theirs = [
            rival_output(kind, model, X_train, y, X_test, like=output)
            for y, output in zip(known.T, ours, strict=True)
        ]
        lines[name] = scores(truth, theirs)
    return pd.DataFrame(lines).T


def rival_output(
    kind: Kind | None, model: Any, X: Any, y: np.ndarray, X_test: Any, like: np.ndarray
) -> np.ndarray:
    """One baseline's output for one target, in the shape of the model's own."""
    output, classify = np.zeros(like.shape), is_classifier(model)
    if kind is None:
        shares = np.bincount(y, minlength=like.shape[1]) / len(y) if classify else y.mean()
        return output + shares
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        rival = fit_baseline(kind, X, y, classify=classify, schema=model.schema_)
    if not classify:
        return rival.predict(X_test)[:, None]
    output[:, rival.classes_] = rival.predict_proba(X_test)
    return output
