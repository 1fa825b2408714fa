"""What the classifier and the regressor share: targets, weights, losses and metrics."""

import inspect
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
import torch
from sklearn.metrics import get_scorer
from sklearn.utils import Tags
from torch import Tensor

from tabnet_edu.estimators.base import join
from tabnet_edu.estimators.export import export_onnx
from tabnet_edu.estimators.fitting import TabNetEstimator
from tabnet_edu.estimators.pretrainer import TabNetPretrainer
from tabnet_edu.estimators.rows import Batch, Cells, Rows, all_rows, check_weights, hold_out
from tabnet_edu.explain.report import write_report
from tabnet_edu.nn import TabNet, TabNetConfig, Trace
from tabnet_edu.tables import take_rows


@dataclass(eq=False, repr=False, kw_only=True)
class SupervisedTabNet(TabNetEstimator):
    """Arguments of the classifier and the regressor.

    Args:
        loss: Your own ``loss(output, target)``. A classifier passes logits and class
            codes; a regressor passes standardised values, rows x outputs. To be used with
            weights, it must return one value per row.
        metric: The score that chooses the best epoch: a scikit-learn scorer or its name,
            such as ``"roc_auc"``. ``None`` uses the validation loss.
    """

    loss: Callable[[Tensor, Tensor], Tensor] | None = None
    metric: str | Callable[..., float] | None = None

    target_class: ClassVar[Any]
    network_class: ClassVar[type[TabNet]] = TabNet

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        *,
        eval_set: Any = None,
        pretrainer: TabNetPretrainer | None = None,
        checkpoint: str | PathLike[str] | None = None,
    ) -> Self:
        """Train on a DataFrame, an array or a sparse matrix.

        Args:
            X: The table, as it is: text, dates and gaps included.
            y: One target per row, or one column for each of several targets.
            sample_weight: How much each row weighs in the loss.
            eval_set: Your own validation rows, as ``(X, y)`` or ``(X, y, weight)``, in
                place of ``validation_fraction``.
            pretrainer: A fitted ``TabNetPretrainer``. Its encoder, its sizes and its way
                of reading the columns are the starting point; it is not changed.
            checkpoint: A file in which to keep the fit's progress. After an interruption,
                the same call goes on from it. It is deleted when the fit ends.
        """
        with self._fitting():
            source = self._source(pretrainer)
            cells = self._read(X, source)
            sample_weight = check_weights(sample_weight, len(cells))
            warn_if_shuffled_apart(X, y)
            if not self._continues():
                self.target_ = self._fit_target(y, sample_weight)
            rows = self._labelled(cells, y, sample_weight)
            if eval_set is None:
                train, valid = hold_out(rows, self.validation_fraction, self.seed_)
            else:
                X_valid, y_valid, weight = unpack(eval_set)
                y_valid = in_the_order_of(y, y_valid)
                train, cells = rows, self._cells(X_valid)
                valid = self._labelled(cells, y_valid, check_weights(weight, len(cells)), y)
            self._check_metric(valid)
            self._build(train, source)
            self._train(train, valid, source is self, checkpoint)
        return self

    def report(
        self,
        X_train: Any,
        y_train: Any,
        X_test: Any,
        y_test: Any,
        path: str | PathLike[str] = "report.html",
        *,
        title: str = "Model report",
        show_rows: bool = False,
        refits: int = 2,
        **fit_options: Any,
    ) -> Path:
        """Write one HTML file that someone who has never heard of TabNet can follow.

        Args:
            X_train: The rows that the model was fitted on. The baselines learn from them.
            y_train: Their targets.
            X_test: Held-out rows, on which everything is measured.
            y_test: Their targets.
            path: Where to write.
            title: The report's heading.
            show_rows: Give the values of the leading cells in the rows that are explained.
            refits: Times to train again with another seed. 0 leaves that test out.
            fit_options: What else ``fit`` was given, such as ``pretrainer``, for refits.
        """
        rows = (X_train, y_train, X_test, y_test)
        return write_report(self, rows, path, title, show_rows, refits, fit_options)

    def export_onnx(self, path: str | PathLike[str]) -> None:
        """Write the network as ONNX. Its input ``cells`` is ``network_inputs(X)``.

        Its output ``prediction`` is the probabilities, or the values in the target's
        units, as float32. Needs the ``onnx`` extra.
        """
        self._check_fitted()
        export_onnx(self.network_, self._final_layer, path)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    def _fit_target(self, y: Any, weight: np.ndarray | None) -> Any:
        return self.target_class.fit(y)

    def _check_metric(self, valid: Rows | None) -> None:
        if self.metric is None:
            return
        if valid is None:
            raise ValueError(
                "metric needs validation rows: pass eval_set, or at least 50 rows and a "
                "validation_fraction above 0."
            )
        weights = {} if valid.weight is None else {"sample_weight": None}
        try:
            inspect.signature(get_scorer(self.metric)).bind("model", "X", "y", **weights)
        except TypeError as error:
            raise ValueError(
                "metric is called as (model, X, y), and with sample_weight if there are "
                "weights. Wrap a function of (y, prediction) in scikit-learn's make_scorer."
            ) from error

    def _final_layer(self, output: Tensor) -> Tensor:
        """From the network's output to probabilities, or to the target's units."""
        raise NotImplementedError

    def _row_losses(self, output: Tensor, target: Tensor) -> Tensor:
        raise NotImplementedError

    def _blind_output(self, target: Tensor) -> Tensor:
        """The one output that best suits all of these targets."""
        raise NotImplementedError

    def _blind_loss(self, train: Rows) -> float:
        assert train.target is not None
        at = train.sample(20_000)
        target = train.target[at]
        weight = None if train.weight is None else train.weight[at]
        output = self._blind_output(target).expand(len(at), -1)
        return self._mean_loss(output, target, weight).item() or np.inf

    def _class_weights(self, codes: np.ndarray, training_y: Any) -> np.ndarray | None:
        return None

    def _source(self, pretrainer: TabNetPretrainer | None) -> TabNetEstimator | None:
        if pretrainer is None:
            return self if self._continues() else None
        if self._continues():
            raise ValueError("With warm_start=True, pass pretrainer to the first fit only.")
        if not isinstance(pretrainer, TabNetPretrainer):
            raise ValueError(
                f"pretrainer must be a fitted TabNetPretrainer: {pretrainer!r}."
            )
        return pretrainer

    def _labelled(self, cells: Cells, y: Any, weight: Any, training_y: Any = None) -> Rows:
        target = self.target_.encode(y)
        check_one_target_per_row(cells, target)
        by_class = self._class_weights(target, y if training_y is None else training_y)
        if by_class is not None:
            weight = check_weights(
                by_class * (1 if weight is None else weight), len(target)
            )
        return all_rows(cells, target, weight)

    def _new_network(self, config: TabNetConfig) -> TabNet:
        return self.network_class(config)

    def _task_loss(self, network: TabNet, batch: Batch) -> tuple[Tensor, Trace]:
        assert batch.target is not None
        output, trace = network(batch.cells, with_trace=True)
        return self._mean_loss(output, batch.target, batch.weight), trace

    def _mean_loss(self, output: Tensor, target: Tensor, weight: Tensor | None) -> Tensor:
        losses = self._row_losses(output, target)
        if weight is None:
            return losses.mean()
        if losses.dim() == 0:
            raise ValueError(
                "With sample_weight or class_weight, loss must return one value per row. "
                "For a torch loss, pass reduction='none'."
            )
        return (losses.reshape(len(output), -1).mean(dim=1) * weight).mean()

    def _validate(self, valid: Rows, record: dict[str, float]) -> float:
        error = super()._validate(valid, record)
        if self.metric is None:
            return error
        assert valid.target is not None
        at = valid.positions.cpu().numpy()
        X = take_rows(valid.cells.table, at)
        y = self.target_.decode(valid.target.cpu().numpy()[at])
        weights = (
            {}
            if valid.weight is None
            else {"sample_weight": valid.weight.cpu().numpy()[at]}
        )
        name = self.metric if isinstance(self.metric, str) else "metric"
        record[f"valid_{name}"] = float(get_scorer(self.metric)(self, X, y, **weights))
        if not np.isfinite(record[f"valid_{name}"]):
            raise ValueError(
                f"metric={self.metric!r} is undefined on the validation rows. If they lack "
                "a rare class, pass an eval_set that has every class."
            )
        return -record[f"valid_{name}"]

    @torch.inference_mode()
    def _predictions(self, X: Any) -> np.ndarray:
        chunks = self._chunks(self._check(X))
        return join(self._final_layer(self.network_(cells)) for cells in chunks)


def check_one_target_per_row(cells: Cells, target: np.ndarray) -> None:
    if len(target) != len(cells):
        raise ValueError(
            f"X has {len(cells):,} rows but y has {len(target):,}: inconsistent numbers of "
            "samples. Pass one target for each row."
        )


def warn_if_shuffled_apart(X: Any, y: Any) -> None:
    if not all(isinstance(part, pd.DataFrame | pd.Series) for part in (X, y)):
        return
    if len(X) == len(y) and not X.index.equals(y.index) and X.index.isin(y.index).all():
        warnings.warn(
            "X and y have the same row labels in different orders. Rows are paired by "
            "position; to pair them by label, pass y.loc[X.index].",
            stacklevel=3,
        )


def in_the_order_of(y: Any, other: Any) -> Any:
    """Several targets are matched by name, if both sides have the same names."""
    if isinstance(y, pd.DataFrame) and isinstance(other, pd.DataFrame):
        same_names = y.columns.is_unique and set(y.columns) == set(other.columns)
        return other[y.columns] if same_names else other
    return other


def unpack(eval_set: Any) -> tuple[Any, Any, Any]:
    is_sequence = isinstance(eval_set, tuple | list)
    if is_sequence and len(eval_set) == 1:  # [(X, y)], as boosting libraries take it
        return unpack(eval_set[0])
    if not is_sequence or len(eval_set) not in (2, 3) or isinstance(eval_set[0], tuple):
        raise ValueError("eval_set must be one validation set: (X, y) or (X, y, weight).")
    return eval_set[0], eval_set[1], eval_set[2] if len(eval_set) == 3 else None
