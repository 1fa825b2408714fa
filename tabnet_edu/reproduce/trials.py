"""One fit of one recipe with one seed, and what is written down about it."""

import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import get_scorer, roc_auc_score
from sklearn.model_selection import train_test_split

from tabnet_edu.baselines import fit_baseline
from tabnet_edu.datasets import Split, SyntheticSplit, ValidatedSplit
from tabnet_edu.datasets.synthetic import SWITCH
from tabnet_edu.reproduce.experiments import Experiment, Settings

SCORERS = {"accuracy": "accuracy", "auc": "roc_auc", "mse": "neg_mean_squared_error"}
CURVE_POINTS = 40
EXPLAINED_ROWS = 10_000

Record = dict[str, Any]


def rows_for(experiment: Experiment, split: Split, seed: int) -> ValidatedSplit:
    """The rows of one seed. Every recipe gets the same ones."""
    X, y = split.X_train, split.y_train
    if experiment.labels:
        X, _, y, _ = train_test_split(
            X, y, train_size=experiment.labels, stratify=y, random_state=seed
        )
    if isinstance(split, ValidatedSplit):
        most = experiment.most_valid
        valid = {"X_valid": split.X_valid[:most], "y_valid": split.y_valid[:most]}
        return replace(split, X_train=X, y_train=y, **valid)
    X, X_valid, y, y_valid = train_test_split(
        X, y, test_size=0.1, stratify=y, random_state=seed
    )
    return ValidatedSplit(X, y, split.X_test, split.y_test, X_valid, y_valid)


def score(model: Any, X: Any, y: Any, metric: str) -> float:
    return round(abs(float(get_scorer(SCORERS[metric])(model, X, y))), 5)


@contextmanager
def timed(record: Record) -> Iterator[None]:
    """Time on the clock, and on the processor, which other programs do not inflate."""
    clock, processor = time.perf_counter(), time.process_time()
    yield
    record["seconds"] = round(time.perf_counter() - clock, 1)
    record["cpu_seconds"] = round(time.process_time() - processor, 1)


def try_baseline(
    kind: Any, choices: list[Settings], rows: ValidatedSplit, metric: str, seed: int
) -> Record:
    """Fit every candidate. Only the best on the validation rows sees the test rows."""
    record: Record = {}
    is_error, tried = metric == "mse", []
    with (
        timed(record),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        for settings in choices:
            model = fit_baseline(
                kind,
                rows.X_train,
                rows.y_train,
                classify=not is_error,
                seed=seed,
                **settings,
            )
            tried.append((score(model, rows.X_valid, rows.y_valid, metric), model))
    valid = [value for value, _ in tried]
    best = valid.index((min if is_error else max)(valid))
    test = score(tried[best][1], rows.X_test, rows.y_test, metric)
    return {
        "test": test,
        "valid": valid[best],
        "chosen": best,
        "candidates": valid,
    } | record


def describe_tabnet(model: Any, rows: ValidatedSplit, split: Split, metric: str) -> Record:
    told = model.explain(rows.X_test[:EXPLAINED_ROWS])
    history = model.history_.drop(columns="learning_rate")
    points = np.unique(np.linspace(0, len(history) - 1, CURVE_POINTS).astype(int))
    record = {
        "test": score(model, rows.X_test, rows.y_test, metric),
        "valid": score(model, rows.X_valid, rows.y_valid, metric),
        "parameters": sum(weight.numel() for weight in model.network_.parameters()),
        "epochs": len(history),
        "best_epoch": model.best_epoch_,
        "unused": round(1 - float(told.used.to_numpy().mean()), 4),
        "importance": rounded(told.importance.mean()),
        "curve": history.iloc[points].round(4).reset_index().to_dict("list"),
    }
    if isinstance(split, SyntheticSplit):
        record |= against_truth(told.importance, split)
    return record


def against_truth(importance: Any, split: SyntheticSplit) -> Record:
    truth, X = split.truth_test[: len(importance)], split.X_test[: len(importance)]
    ceiling = roc_auc_score(split.y_test, split.probability_test)
    left = X[SWITCH] < 0
    return {
        "best_possible": round(float(ceiling), 5),
        "on_true_cells": round(float((importance * truth).sum(axis=1).mean()), 4),
        "importance_left": rounded(importance[left].mean()),
        "importance_right": rounded(importance[~left].mean()),
    }


def rounded(shares: Any) -> dict[str, float]:
    return shares.astype(float).round(4).to_dict()
