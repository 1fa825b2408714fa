"""The tests of an explanation, where the right answer is known."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score, roc_auc_score

from tabnet_edu import TabNetClassifier, TabNetRegressor, explain, presets


def test_strict_masks_do_not_leak_and_the_papers_do(rows, model):
    X, y, X_test, _ = rows
    before = X_test.copy()
    assert not model.explain(X_test).used.drop(columns="constant").all(axis=None)
    assert explain.leak(model, X_test).max() == 0
    paper = TabNetClassifier(**presets.paper(), max_epochs=3, random_state=0).fit(X, y)
    moved = explain.leak(paper, X_test)
    assert moved.max() > 0.05
    assert moved.index.equals(X_test.index)
    pd.testing.assert_frame_equal(X_test, before)


def test_the_score_lost_is_scikit_learns_permutation_importance(rows, model):
    *_, X, y = rows
    ours = explain.against_permutation(model, X, y, repeats=10)["score lost"]
    theirs = permutation_importance(
        model, X, y, scoring="roc_auc", n_repeats=10, random_state=0
    )
    expected = pd.Series(theirs.importances_mean, X.columns).drop("constant")
    pd.testing.assert_series_equal(
        ours[expected.index], expected, atol=0.02, check_names=False
    )


def test_removing_the_true_columns_leaves_a_coin_flip(rows, model):
    *_, X, y = rows
    curve = explain.removal_curve(model, X, y)
    whole = roc_auc_score(y, model.predict_proba(X)[:, 1])
    assert curve.loc[0].tolist() == pytest.approx([whole, whole])
    assert curve.loc[2].tolist() == pytest.approx([0.5, whole], abs=0.05)


def test_a_seed_spread_is_the_rankings_of_separate_fits(rows):
    X, y, X_test, _ = rows
    fits = [TabNetClassifier(max_epochs=2, random_state=seed).fit(X, y) for seed in (4, 5)]
    spread = explain.seed_spread(fits[0], X, y, X_test, refits=1)
    for fit in fits:
        ranking = fit.explain(X_test).importance.mean()
        assert spread[f"seed {fit.seed_}"].to_dict() == pytest.approx(ranking.to_dict())


def test_rank_agreement_by_hand():
    table = pd.DataFrame({"a": [1, 2, 3, 0], "b": [10, 20, 90, 0], "c": [1, 3, 2, 0]})
    assert explain.rank_agreement(table) == pytest.approx((1 + 0.5 + 0.5) / 3)


def test_the_order_and_kind_of_the_table_change_nothing(rows, model):
    *_, X, y = rows
    expected = explain.against_permutation(model, X, y)
    for table in (
        X.iloc[:, ::-1],
        X.drop(columns="constant").assign(extra=2),
        X.to_numpy(),
    ):
        pd.testing.assert_frame_equal(
            explain.against_permutation(model, table, y), expected
        )


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
def test_compare_matches_a_plain_linear_model(kind):
    X = np.random.default_rng(0).normal(size=(700, 3))
    y = 1000 + X @ [3, 0, 1] + X[:, 1] ** 2
    model = TabNetRegressor(max_epochs=2).fit(kind(X[:500]), y[:500])
    table = explain.compare(model, kind(X[:500]), y[:500], kind(X[500:]), y[500:])["R²"]
    linear = LinearRegression().fit(X[:500], y[:500]).score(X[500:], y[500:])
    assert table["linear model"] == pytest.approx(linear, abs=0.002)
    assert table["TabNet"] == pytest.approx(model.score(X[500:], y[500:]), abs=1e-5)
    blind = r2_score(y[500:], np.full(200, y[:500].mean()))
    assert table["one guess for all rows"] == pytest.approx(blind, abs=1e-5)
    assert explain.leak(model, kind(X)).max() == 0


def test_wrong_rows_are_refused(rows, model):
    *_, X, y = rows
    with pytest.raises(ValueError, match="missing columns"):
        explain.leak(model, X.drop(columns="weak"))
    with pytest.raises(ValueError, match="600 rows but y has 599"):
        explain.removal_curve(model, X, y[1:])
