"""What to hold TabNet against: a linear model, an MLP and boosted trees, on a raw table."""

import warnings
from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.multioutput import MultiOutputRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

from tabnet_edu.tables import LeftOutWarning, Schema

Kind = Literal["linear", "mlp", "trees"]

MOST_CATEGORIES = 250  # scikit-learn's trees take 255; the rarest beyond are pooled


class TableReader(TransformerMixin, BaseEstimator):
    """Reads a raw table as TabNet does, and hands it on as one of the baselines needs it.

    Args:
        one_hot: Spread categories over 0s and 1s and fill gaps. Trees need neither.
        schema: A fitted model's ``schema_``. By default, the table is read afresh.
    """

    def __init__(self, one_hot: bool = True, schema: Schema | None = None) -> None:
        self.one_hot, self.schema = one_hot, schema

    def fit(self, X: Any, y: Any = None) -> Self:
        with warnings.catch_warnings(action="ignore", category=LeftOutWarning):
            self.schema_ = self.schema or Schema.fit(X)
        is_category = np.array(self.schema_.cardinalities) > 0
        if self.one_hot:
            numbers = SimpleImputer(add_indicator=True, keep_empty_features=True)
            categories = OneHotEncoder(
                handle_unknown="ignore", max_categories=MOST_CATEGORIES, dtype=np.float32
            )
        else:
            numbers = "passthrough"
            categories = OrdinalEncoder(
                handle_unknown="use_encoded_value",
                unknown_value=np.nan,
                max_categories=MOST_CATEGORIES,
            )
        self.columns_ = make_column_transformer(
            (categories, is_category), (numbers, ~is_category), sparse_threshold=0
        ).fit(self.schema_.encode(X))
        return self

    def transform(self, X: Any) -> np.ndarray:
        return self.columns_.transform(self.schema_.encode(X))

    @property
    def n_categories_(self) -> int:
        """Without ``one_hot``, this many leading columns hold category codes."""
        return int(np.count_nonzero(self.schema_.cardinalities))


def fit_baseline(
    kind: Kind,
    X: Any,
    y: Any,
    *,
    classify: bool,
    schema: Schema | None = None,
    seed: int = 0,
    **settings: Any,
) -> Pipeline:
    """A fitted scikit-learn pipeline that predicts from raw tables like X.

    Args:
        kind: ``"linear"`` (logistic or ridge regression), ``"mlp"`` or ``"trees"``.
        X: The training rows, as you would pass them to TabNet.
        y: Their targets.
        classify: Whether y holds classes or numbers.
        schema: A fitted model's ``schema_``, so that both read the columns alike.
        seed: For the MLP and the trees.
        settings: Passed to scikit-learn's estimator.
    """
    reader = TableReader(kind != "trees", schema).fit(X)
    if kind == "linear":
        model = LogisticRegression(max_iter=300) if classify else Ridge()
    elif kind == "mlp":
        model = (MLPClassifier if classify else MLPRegressor)(random_state=seed)
    elif kind == "trees":
        boosted = (
            HistGradientBoostingClassifier if classify else HistGradientBoostingRegressor
        )
        categories = list(range(reader.n_categories_)) or None
        # Without a penalty, a leaf of a rare class can take a huge step and ruin the fit.
        options = {"l2_regularization": 1.0, "early_stopping": False}
        model = boosted(categorical_features=categories, random_state=seed, **options)
    else:
        raise ValueError(f"kind is 'linear', 'mlp' or 'trees', not {kind!r}.")
    model.set_params(**settings)
    if not classify and kind == "trees" and np.ndim(y) == 2:
        model = MultiOutputRegressor(model)
    if not classify and kind == "mlp":
        model = TransformedTargetRegressor(model, transformer=StandardScaler())
    return Pipeline([("read", reader), ("model", model.fit(reader.transform(X), y))])
