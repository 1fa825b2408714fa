"""Targets as the network needs them, and predictions as the user gave them."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from tabnet_edu.tables.cells import python_value, tidy
from tabnet_edu.tables.json_values import value_from_json, value_to_json
from tabnet_edu.tables.table import as_container


@dataclass(frozen=True, eq=False)
class ClassTarget:
    """The sorted `classes` of each target; a label's code is its position among them."""

    classes: list[np.ndarray]

    @classmethod
    def fit(cls, y: Any) -> Self:
        return cls([_classes(labels) for labels in _targets(y)])

    @property
    def flat(self) -> bool:
        """Whether there is one target, so that predictions are 1-D."""
        return len(self.classes) == 1

    def encode(self, y: Any, allow_new: bool = False) -> np.ndarray:
        """The codes of the labels: int64, rows by targets. An allowed new label is -1."""
        pairs = zip(_targets(y, len(self.classes)), self.classes, strict=True)
        return np.column_stack([_codes(*pair, allow_new) for pair in pairs])

    def decode(self, codes: np.ndarray) -> np.ndarray:
        """The labels of codes, rows by targets; 1-D if `flat`."""
        by_target = np.reshape(codes, (-1, len(self.classes))).T
        labels = [classes[c] for classes, c in zip(self.classes, by_target, strict=True)]
        if self.flat:
            return labels[0]
        is_mixed = len({classes.dtype.kind for classes in self.classes}) > 1
        return np.stack(labels, axis=1, dtype=object if is_mixed else None)

    def to_json(self) -> dict[str, Any]:
        return {
            "classes": [
                {"dtype": classes.dtype.str, "labels": value_to_json(tuple(classes))}
                for classes in self.classes
            ]
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(
            [
                np.fromiter(value_from_json(target["labels"]), object).astype(
                    target["dtype"]
                )
                for target in stored["classes"]
            ]
        )


@dataclass(frozen=True, eq=False)
class NumberTarget:
    """The mean (`centre`) and standard deviation (`scale`) of each output."""

    centre: np.ndarray
    scale: np.ndarray

    @classmethod
    def fit(cls, y: Any, counted: np.ndarray | None = None) -> Self:
        """Measure y, or only its `counted` rows."""
        numbers = _numbers(y)
        if counted is not None and len(counted) == len(numbers):
            numbers = numbers[counted]
        peak = np.abs(numbers).max(axis=0)
        shares = numbers / np.where(
            peak > 0, peak, 1
        )  # the squares of 1e300 would overflow
        deviation = shares.std(axis=0) * peak
        # A constant target gets a scale too small for the network's noise to show.
        least = np.where(peak > 0, peak * 1e-15, 1e-300)
        return cls(shares.mean(axis=0) * peak, np.maximum(deviation, least))

    @property
    def flat(self) -> bool:
        """Whether there is one output, so that predictions are 1-D."""
        return len(self.centre) == 1

    def encode(self, y: Any) -> np.ndarray:
        """The standardised targets: float32, rows by outputs."""
        scaled = (_numbers(y, len(self.centre)) - self.centre) / self.scale
        return np.ascontiguousarray(scaled, dtype=np.float32)

    def decode(self, values: np.ndarray) -> np.ndarray:
        """Standardised values, rows by outputs, as float64 in y's units; 1-D if `flat`."""
        numbers = np.reshape(values, (-1, len(self.centre))) * self.scale + self.centre
        return numbers[:, 0] if self.flat else numbers

    def to_json(self) -> dict[str, Any]:
        return {"centre": self.centre.tolist(), "scale": self.scale.tolist()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(np.array(stored["centre"], float), np.array(stored["scale"], float))


def _targets(y: Any, n_expected: int | None = None) -> list[np.ndarray]:
    """Each column of y in its own dtype, checked for gaps."""
    if y is None:
        raise ValueError("TabNet requires y to be passed, but the target y is None.")
    table = y.to_frame() if isinstance(y, pd.Series) else as_container(y)
    if sparse.issparse(table):
        table = sparse.csr_array(table).toarray()
    if table.ndim not in (1, 2) or 0 in table.shape:
        raise ValueError(
            f"y must have one value, or one row of values, for each row of X, but its "
            f"shape is {table.shape}."
        )
    if isinstance(table, pd.DataFrame):
        targets = [cells.to_numpy() for _, cells in table.items()]
    else:
        targets = list(table.reshape(len(table), -1).T)
    if n_expected not in (None, len(targets)):
        raise ValueError(f"y has {len(targets)} columns, but had {n_expected} in fit.")
    for values in targets:
        if values.dtype.kind == "c":
            raise ValueError("Complex data not supported: y must be real.")
        _refuse_gaps(pd.isna(values))
    return targets


def _refuse_gaps(gaps: np.ndarray) -> None:
    if gaps.any():
        raise ValueError(
            f"y is missing (NaN, None or blank) in {gaps.sum():,} of its rows, first at "
            f"position {gaps.argmax()}. Drop those rows from X and y."
        )


def _refuse_infinity(numbers: np.ndarray) -> None:
    if np.isinf(numbers).any():
        raise ValueError("y contains infinity. Drop those rows from X and y.")


def _classes(labels: np.ndarray) -> np.ndarray:
    positions, classes = pd.factorize(labels)
    _refuse_gaps(np.array([tidy(label) is None for label in classes])[positions])
    floats = np.array([c for c in classes if isinstance(tidy(c), float | Decimal)], float)
    _refuse_infinity(floats)
    if len(fractions := floats[floats % 1 != 0]):
        raise ValueError(
            f"Unknown label type: y is continuous, with values such as {fractions[0]}. Use "
            "TabNetRegressor, or convert y to text if these really are classes."
        )
    if len(classes) == 1:
        raise ValueError(
            f"y has only one class, {python_value(classes[0])!r}. A classifier needs rows "
            "of at least two."
        )
    classes = classes.astype(labels.dtype)
    try:
        return np.sort(classes)
    except TypeError:  # numbers and text together
        return classes[np.argsort([str(label) for label in classes], kind="stable")]


def _codes(labels: np.ndarray, classes: np.ndarray, allow_new: bool) -> np.ndarray:
    positions, distinct = pd.factorize(labels)
    known = {python_value(label): code for code, label in enumerate(classes)}
    codes = [known.get(python_value(label), -1) for label in distinct]
    if -1 in codes and not allow_new:
        raise ValueError(
            f"y has the label {python_value(distinct[codes.index(-1)])!r}, which is not "
            f"among the classes seen in fit: {list(known)[:20]}. Drop those rows, or fit "
            "on rows of every class."
        )
    return np.array(codes, dtype=np.int64)[positions]


def _numbers(y: Any, n_expected: int | None = None) -> np.ndarray:
    outputs = []
    for values in _targets(y, n_expected):
        try:
            if values.dtype.kind in "mM":
                raise TypeError(f"its dtype is {values.dtype}")
            numbers = values.astype(np.float64)
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"y must hold numbers ({error}). Convert it, or use TabNetClassifier if "
                "these are labels."
            ) from error
        _refuse_gaps(np.isnan(numbers))
        _refuse_infinity(numbers)
        outputs.append(numbers)
    return np.column_stack(outputs)
