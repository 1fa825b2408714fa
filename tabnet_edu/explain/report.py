"""One HTML file that tells a colleague how good a model is, and what it looks at."""

import warnings
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from sklearn.base import is_classifier

from tabnet_edu.explain import checks
from tabnet_edu.explain.comparison import compare
from tabnet_edu.explain.explanation import Explanation
from tabnet_edu.explain.scores import Outputs, outputs_of, truth_of
from tabnet_edu.tables import LeftOutWarning

TOP_COLUMNS = 20
MASK_ROWS = 30
CASES = 5


def write_report(
    model: Any,
    rows: tuple[Any, Any, Any, Any],
    path: str | PathLike[str],
    title: str,
    show_rows: bool,
    refits: int,
    fit_options: dict[str, Any],
) -> Path:
    X_train, y_train, X_test, y_test = rows
    path = Path(path)
    if not path.parent.is_dir():  # say so before the slow part
        raise FileNotFoundError(f"There is no folder {path.parent} to put the report in.")
    sample = checks.Sample(model, X_test)
    told = model.explain(sample.table)
    leading = sample.order()[:TOP_COLUMNS]
    scores = compare(model, *rows)
    page = {
        "title": title,
        "version": version("tabnet-edu"),
        "classify": is_classifier(model),
        "target": getattr(y_train, "name", None),
        "n_train": model._check(X_train).shape[0],
        "n_test": model._check(X_test).shape[0],
        "n_explained": len(sample.table),
        "seen_before": share_seen_before(model, X_train, sample.table),
        "classes": classes(model, y_test, model._check(X_test).shape[0]),
        "scores": scores,
        "measure": scores.columns[0],
        "ranking": told.importance.mean().iloc[leading],
        "used": told.used.mean().iloc[leading],
        "unused": 1 - told.used.iloc[:, sample.order()].to_numpy().mean(),
        "masks": told.masks[:, :MASK_ROWS, leading].transpose(2, 0, 1),
        "cases": cases(model, sample, told, show_rows),
        "show_rows": show_rows,
        "leak": checks.leak(model, X_test),
        "permutation": checks.against_permutation(model, X_test, y_test),
        "removal": checks.removal_curve(model, X_test, y_test),
        "seeds": None,
        "columns": model.schema_.describe(),
        "n_read": len(set(model.schema_.sources)),
        "settings": readable(model.settings_) | {"random_state": model.seed_},
        "epochs": (model.best_epoch_, len(model.history_)),
    }
    if refits:
        with warnings.catch_warnings(action="ignore", category=LeftOutWarning):
            spread = checks.seed_spread(
                model, X_train, y_train, X_test, refits=refits, **fit_options
            )
        page["seeds"] = spread[spread.any(axis=1)]
    path.write_text(render(page), encoding="utf-8")
    return path


def render(page: dict[str, Any]) -> str:
    templates = Environment(
        loader=PackageLoader("tabnet_edu.explain"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"percent": percent, "number": number, "score": "{:z.3f}".format}
    template = templates.get_template("report.html")
    return template.render(page, agreement=checks.rank_agreement, zip=zip)


def cases(
    model: Any, sample: checks.Sample, told: Explanation, show_rows: bool
) -> list[dict[str, Any]]:
    """A few rows, spread from the lowest prediction to the highest."""
    outputs = outputs_of(model, sample.table)
    height = outputs[0][:, -1] if outputs[0].shape[1] <= 2 else outputs[0].argmax(axis=1)
    places = (np.arange(CASES) + 0.5) / CASES * len(height)
    chosen = np.argsort(height, kind="stable")[np.unique(places.astype(int))]
    read, found = sample.order(), []
    for row in chosen:
        shares = told.importance.iloc[row].to_numpy()
        leaders = [at for at in np.argsort(-shares, kind="stable")[:3] if shares[at] > 0]
        found.append(
            {
                "number": sample.positions[row] + 1,
                "predictions": predictions(model, outputs, row),
                "leaders": [
                    (
                        told.columns[at],
                        shares[at],
                        cell(sample, row, at) if show_rows else "",
                    )
                    for at in leaders
                ],
                "n_used": int(told.used.iloc[row, read].sum()),
            }
        )
    return found


def classes(model: Any, y: Any, n_rows: int) -> list[tuple[Any, float]]:
    """For one target of a few classes, each one's share. None stands for new ones."""
    if not is_classifier(model) or not model.target_.flat or len(model.classes_) > 10:
        return []
    shares = np.bincount(truth_of(model, y, n_rows)[:, 0] + 1, minlength=11) / n_rows
    known = list(zip(model.classes_, shares[1:], strict=False))
    return [*known, (None, shares[0])] if shares[0] else known


def cell(sample: checks.Sample, row: int, column: int) -> str:
    value = sample.table.iloc[row, column]
    return "missing" if pd.isna(value) else str(value)


def predictions(model: Any, outputs: Outputs, row: int) -> list[tuple[Any, float | None]]:
    """For each target: the class and its probability, or the value and None."""
    if not is_classifier(model):
        return [(number(values[row, 0]), None) for values in outputs]
    pairs = zip(model.target_.classes, outputs, strict=True)
    return [(labels[p[row].argmax()], p[row].max()) for labels, p in pairs]


def share_seen_before(model: Any, X_train: Any, held_out: pd.DataFrame) -> float:
    """The share of held-out rows that the model cannot tell from some training row."""
    known, new = (
        pd.util.hash_pandas_object(pd.DataFrame(model.network_inputs(X)), index=False)
        for X in (X_train, held_out)
    )
    return float(new.isin(known).mean())


def readable(settings: dict[str, Any]) -> dict[str, Any]:
    """A function is named by its kind alone, since its text could hold anything."""
    return {
        name: "your own function" if callable(value) else value
        for name, value in sorted(settings.items())
        if value is not None and name not in ("verbose", "from_pretrainer")
    }


def percent(share: float) -> str:
    """Whole percents, which never round to "none" or "all" unless it is so."""
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def number(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:z.4g}"
