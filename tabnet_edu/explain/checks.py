"""Four tests of whether a model's masks deserve to be believed."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from tabnet_edu.explain.scores import outputs_of, scores, truth_of
from tabnet_edu.tables import take_rows

MOST_ROWS = 2_000


def leak(model: Any, X: Any, *, repeats: int = 5, seed: int = 0) -> pd.Series:
    """For each row, how far its unused cells can move its prediction.

    Every cell that no mask selects is swapped for the same column's cell in another row.
    The result is the largest change seen, in probability or in the target's units.
    """
    rows, random = Sample(model, X), np.random.default_rng(seed)
    unused = ~model.explain(rows.table).used.to_numpy()
    before = np.hstack(outputs_of(model, rows.table))
    moves = [
        abs(np.hstack(outputs_of(model, rows.swap(unused, random))) - before).max(axis=1)
        for _ in at_least_once(repeats)
    ]
    return pd.Series(np.max(moves, axis=0), rows.table.index, name="largest change")


def seed_spread(
    model: Any, X_train: Any, y_train: Any, X: Any, *, refits: int = 2, **fit_options: Any
) -> pd.DataFrame:
    """Columns x seeds: the ranking on X of this model, and of copies trained afresh.

    ``fit_options``, such as ``sample_weight`` or ``pretrainer``, go to each copy's ``fit``.
    """
    rows = Sample(model, X)
    rankings = {f"seed {model.seed_}": rows.ranking(model)}
    for step in at_least_once(refits):
        seed = model.seed_ + 1 + step
        copy = clone(model).set_params(random_state=seed, warm_start=False, callback=None)
        copy.fit(X_train, y_train, **fit_options)
        rankings[f"seed {seed}"] = rows.ranking(copy)
    table = pd.DataFrame(rankings)
    return table.sort_values(table.columns[0], ascending=False, kind="stable")


def against_permutation(
    model: Any, X: Any, y: Any, *, top: int = 30, repeats: int = 3, seed: int = 0
) -> pd.DataFrame:
    """For the leading columns: their importance, and the score lost by shuffling each.

    The score is AUC for two classes, accuracy for more, and R² for numbers.
    """
    rows, random = Sample(model, X, y), np.random.default_rng(seed)
    ranking, order = rows.ranking(model), rows.order()[:top]
    whole = rows.score_without([], 1, random)
    lost = [whole - rows.score_without([column], repeats, random) for column in order]
    return ranking.iloc[order].to_frame().assign(**{"score lost": lost})


def removal_curve(
    model: Any, X: Any, y: Any, *, top: int = 8, repeats: int = 3, seed: int = 0
) -> pd.DataFrame:
    """The score as more and more columns are shuffled, from either end of the ranking.

    The model is not retrained. The score is the same as in ``against_permutation``.
    """
    rows, random = Sample(model, X, y), np.random.default_rng(seed)
    order = rows.order()
    counts = pd.RangeIndex(min(top, len(order)) + 1, name="columns removed")
    ends = {"most important first": order, "least important first": order[::-1]}
    curves = {
        name: [rows.score_without(end[:count], repeats, random) for count in counts]
        for name, end in ends.items()
    }
    return pd.DataFrame(curves, counts)


def rank_agreement(table: pd.DataFrame) -> float:
    """Spearman's correlation, averaged over pairs of columns: 1 means the same order.

    Lines that are 0 throughout are left out: to agree on those is too easy.
    """
    table = table[table.any(axis=1)]
    pairs = np.triu_indices(table.shape[1], k=1)
    return float(table.corr("spearman").to_numpy()[pairs].mean())


class Sample:
    """At most 2,000 random rows, as a DataFrame with just the model's columns."""

    def __init__(self, model: Any, X: Any, y: Any = None) -> None:
        table = model._check(X)
        n_rows, schema = table.shape[0], model.schema_
        if n_rows < 2:
            raise ValueError("A test of an explanation needs at least two rows.")
        self.positions = np.sort(np.random.default_rng(0).permutation(n_rows)[:MOST_ROWS])
        self.model, table = model, take_rows(table, self.positions)
        schema.encode(table)  # a wrong table is refused here, in the schema's words
        if not isinstance(table, pd.DataFrame):
            cells = table if isinstance(table, np.ndarray) else table.toarray()
            table = pd.DataFrame(cells, self.positions, schema.names)
        self.table = table.reindex(columns=schema.names) if schema.named else table
        self.truth = None if y is None else truth_of(model, y, n_rows)[self.positions]

    def ranking(self, model: Any) -> pd.Series:
        return model.explain(self.table).importance.mean().rename("importance")

    def order(self) -> list[int]:
        """Positions of the columns that the model reads, the most important first."""
        read = set(self.model.schema_.sources)
        order = np.argsort(-self.ranking(self.model).to_numpy(), kind="stable")
        return [position for position in order.tolist() if position in read]

    def swap(self, where: np.ndarray, random: np.random.Generator) -> pd.DataFrame:
        """A copy in which the marked cells come from other rows of their column."""
        table, own = self.table.copy(), np.arange(len(self.table))
        for column in np.flatnonzero(where.any(axis=0)):
            donors = np.where(where[:, column], random.permutation(own), own)
            table.isetitem(column, table.iloc[donors, column].set_axis(table.index))
        return table

    def score_without(
        self, columns: Iterable[int], repeats: int, random: np.random.Generator
    ) -> float:
        assert self.truth is not None
        where = np.zeros(self.table.shape, bool)
        where[:, list(columns)] = True
        tables = (self.swap(where, random) for _ in at_least_once(repeats))
        found = (scores(self.truth, outputs_of(self.model, table)) for table in tables)
        return float(np.mean([next(iter(measures.values())) for measures in found]))


def at_least_once(times: int) -> range:
    if times < 1:
        raise ValueError(f"A test must be run at least once, not {times} times.")
    return range(times)
