"""Every option of training has its effect, and fit has no other."""

import copy
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pandas as pd
import pytest
import torch
import torch.nn.functional as F
from sklearn.metrics import log_loss, roc_auc_score
from torch.optim.lr_scheduler import ReduceLROnPlateau, StepLR

from tabnet_edu import (
    ExpertsClassifier,
    TabNetClassifier,
    TabNetRegressor,
    datasets,
    load,
    presets,
)

classifier = partial(TabNetClassifier, random_state=0, verbose=False)
regressor = partial(TabNetRegressor, random_state=0, verbose=False)


def test_validation_targets_are_matched_by_name():
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 2)), columns=["a", "b"])
    y = X * [1, -50]
    losses = [
        regressor(max_epochs=2).fit(X, y, eval_set=(X, y[order])).history_.valid_loss
        for order in (["a", "b"], ["b", "a"])
    ]
    assert losses[0].equals(losses[1])


def coin_flips(X):
    return np.random.default_rng(len(X)).random(len(X)) < 0.5


def test_the_papers_recipe_reaches_85_percent_on_adult():
    adult = datasets.load_adult()
    model = classifier(**presets.paper()).fit(adult.X_train, adult.y_train)
    assert model.score(adult.X_test, adult.y_test) >= 0.85


def test_a_published_preset_follows_the_papers_conventions(small):
    settings = presets.paper("syn4") | {"max_iterations": 7, "batch_size": 500}
    model = classifier(**settings).fit(small[0], small[0].s > 0)
    # 1,080 training rows make two updates an epoch.
    assert model.history_.learning_rate.tolist() == pytest.approx(
        [0.02 * 0.7 ** (done / 200) for done in (0, 2, 4, 6)]
    )
    assert model.network_.config.momentum == 0.3
    assert model.network_.head.bias is None


@pytest.mark.parametrize("recipe", [{"lambda_sparse": 0.01}, presets.paper()])
def test_early_stopping_restores_the_best_epoch(small, recipe):
    train, valid = small
    model = classifier(max_epochs=200, patience=3, schedule="constant", **recipe)
    model.fit(train, coin_flips(train), eval_set=(valid, coin_flips(valid)))
    losses = model.history_.valid_loss
    assert model.best_epoch_ == losses.idxmin() == len(losses) - 3
    assert log_loss(coin_flips(valid), model.predict_proba(valid)) == pytest.approx(
        losses.min(), rel=1e-5
    )


def test_under_the_automatic_fine_the_last_near_tie_is_kept(small):
    model = classifier().fit(small[0], coin_flips(small[0]))
    losses = model.history_.valid_loss
    assert model.best_epoch_ == losses.index[losses <= (1 + 12 / 120) * losses.min()][-1]


def test_a_chosen_metric_picks_the_epoch(small):
    train, valid = small
    y = coin_flips(valid)
    model = classifier(max_epochs=8, metric="roc_auc")
    model.fit(train, coin_flips(train), eval_set=[(valid, y)])
    achieved = roc_auc_score(y, model.predict_proba(valid)[:, 1])
    assert achieved == pytest.approx(model.history_.valid_roc_auc.max())


def test_without_validation_all_epochs_run(small):
    model = classifier(max_epochs=4, patience=1, validation_fraction=0)
    model.fit(small[0], coin_flips(small[0]))
    assert list(model.history_) == ["loss", "sparsity_loss", "learning_rate"]
    assert model.best_epoch_ == len(model.history_) == 4


def test_an_interrupt_keeps_the_best_weights_and_goes_through(small):
    train, test = small
    snapshots = {}

    def interrupt(model, record):
        snapshots[record["epoch"]] = model.predict_proba(test)
        if record["epoch"] == 9:
            raise KeyboardInterrupt

    model = classifier(callback=interrupt, learning_rate=0.3, averaging=0, lambda_sparse=0)
    with pytest.raises(KeyboardInterrupt):
        model.fit(train, coin_flips(train))
    assert (
        model.best_epoch_ == model.history_.valid_loss.idxmin() < len(model.history_) == 9
    )
    assert (model.predict_proba(test) == snapshots[model.best_epoch_]).all()


def test_a_callback_can_stop_training(small):
    model = classifier(callback=lambda _, record: record["epoch"] == 2)
    assert len(model.fit(small[0], small[0].s > 0).history_) == 2


def test_weights_weigh_the_loss(small):
    X, y = small[0], coin_flips(small[0])
    smooth = partial(classifier, n_bins=0, n_d=2, n_steps=1)  # too small to fit the noise
    by_row = smooth().fit(X, y, sample_weight=np.where(y, 4, 1)).predict_proba(X)
    by_class = smooth(class_weight={True: 4}).fit(X, y).predict_proba(X)
    assert (by_row == by_class).all()
    assert by_row[:, 1].mean() == pytest.approx(0.8, abs=0.06)


def test_balanced_classes(small):
    X, y = small[0], np.arange(1200) % 8 == 0
    model = classifier(class_weight="balanced").fit(X, y)
    assert model.predict_proba(small[1])[:, 1].mean() == pytest.approx(0.5, abs=0.12)


def test_rows_of_no_weight_teach_nothing(small):
    train, test = small
    honest = train.index % 2 == 0
    model = regressor().fit(train, train.s.where(honest, -9999), sample_weight=honest)
    assert model.score(test, test.s) > 0.95


def test_own_loss(small):
    def ninth_decile(output, target):
        return torch.maximum(0.9 * (target - output), 0.1 * (output - target))

    train, test = small
    model = regressor(loss=ninth_decile).fit(train[["n1", "n2"]], train.s)
    assert (test.s < model.predict(test)).mean() == pytest.approx(0.9, abs=0.06)


def test_a_loss_that_cannot_be_weighed_is_refused(small):
    model = regressor(loss=F.l1_loss, max_epochs=1).fit(small[0], small[0].s)
    with pytest.raises(ValueError, match="one value per row"):
        model.fit(small[0], small[0].s, sample_weight=np.ones(1200))


def test_own_optimizer_and_schedule(small):
    made = []

    def sgd(parameters, **options):
        made.append(torch.optim.SGD(parameters, **options))
        return made[-1]

    halving = lambda optimizer, n_iterations: StepLR(optimizer, n_iterations // 3, 0.5)  # noqa: E731
    model = classifier(optimizer=sgd, schedule=halving, max_epochs=3, learning_rate=0.4)
    model.set_params(weight_decay=0.01).fit(small[0], small[0].s > 0)
    assert model.history_.learning_rate.tolist() == [0.4, 0.2, 0.1]
    assert made[0].defaults["weight_decay"] == 0.01


def test_a_plateau_schedule_hears_the_validation_loss(small):
    model = classifier(schedule=lambda o, _: ReduceLROnPlateau(o, patience=0), max_epochs=9)
    history = model.fit(small[0], coin_flips(small[0])).history_
    first_miss = (history.valid_loss.diff() > 0).idxmax()
    assert history.learning_rate[first_miss + 1] < history.learning_rate[1]


@pytest.mark.parametrize(
    "change",
    [
        {"n_d": 5}, {"n_a": 5}, {"n_steps": 2}, {"n_shared": 2}, {"n_independent": 2},
        {"gamma": 2.7}, {"mask_type": "entmax"}, {"strict_masks": False}, {"n_bins": 3},
        {"embedding_dim": 3}, {"dropout": 0.4}, {"momentum": 0.5}, {"lambda_sparse": 0.5},
        {"batch_size": 100}, {"virtual_batch_size": 16}, {"max_iterations": 3},
        {"validation_fraction": 0.3}, {"learning_rate": 0.001}, {"weight_decay": 0.9},
        {"averaging": 0.9}, {"schedule": "constant"}, {"random_state": 1},
        {"optimizer": "adamw"},
    ],
    ids=str,
)  # fmt: skip
def test_no_option_is_ignored(small, change):
    X, y = small[0], small[0].s > 0
    plain, changed = (classifier(max_epochs=2, **c).fit(X, y) for c in ({}, change))
    assert (plain.predict_proba(X) != changed.predict_proba(X)).any()


def test_warm_start_goes_on(small):
    X, y = small[0], small[0].s
    model = regressor(max_epochs=6, warm_start=True).fit(X, y)
    history = model.fit(X, y).history_
    assert history.index.tolist() == list(range(1, 13))
    assert history.loss[7] < history.loss[1] / 2
    with pytest.raises(ValueError, match="n_steps=7"):
        model.set_params(n_steps=7).fit(X, y)


def test_a_warm_start_that_goes_badly_keeps_the_model_it_had(small):
    X, y = small[0], small[0].s
    model = regressor(n_steps=2).fit(X, y)
    before = model.predict(X)
    model.set_params(warm_start=True, max_epochs=1, learning_rate=5).fit(X, y)
    assert (model.predict(X) == before).all()
    with pytest.raises(ValueError, match="n_steps=3"):  # even though 3 is the default
        model.set_params(n_steps=3).fit(X, y)


def test_a_warm_start_tells_of_new_categories(small):
    X, y = small[0], small[0].s > 0
    model = classifier(max_epochs=1, warm_start=True).fit(X.assign(k=["u", "v"] * 600), y)
    with pytest.warns(UserWarning, match="'k'.*never saw"):
        model.fit(X.assign(k=["p", "q"] * 600), y)


def test_a_callback_can_save_the_model(small, tmp_path):
    X, y = small[0], small[0].s
    regressor(max_epochs=3, callback=lambda m, r: m.save(tmp_path / str(r["epoch"]))).fit(
        X, y
    )
    assert len(load(tmp_path / "2").history_) == 2


def test_fits_in_threads_keep_their_seeds(small):
    def fit(_):
        return regressor(max_epochs=3).fit(small[0], small[0].s).predict(small[1])

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(fit, range(2))
    assert (first == second).all()


def test_a_rare_class_reaches_the_validation_rows(small):
    model = classifier(metric="roc_auc", max_epochs=1)
    assert (
        model.fit(small[0][:200], np.arange(200) > 4).history_.valid_roc_auc.notna().all()
    )


def test_rows_shuffled_apart_are_noticed(small):
    with pytest.warns(UserWarning, match="different orders"):
        regressor(max_epochs=1).fit(small[0], small[0].s[::-1])


def test_long_tables_lose_neither_a_pattern_nor_a_rare_flag():
    rows = np.arange(120_000)
    X = np.column_stack([rows % 2, *(rows == 7 * k for k in range(8))]).astype(float)
    model = classifier(validation_fraction=0, max_iterations=1).fit(X, rows % 2)
    assert model.network_.embedding.pieces.slopes.any(dim=1).all()


def test_a_constant_target_is_predicted(small):
    model = regressor(max_epochs=1).fit(small[0], np.full(1200, 1e-4))
    assert model.predict(small[1]) == pytest.approx(1e-4)


def test_several_targets(small):
    def labels(X):
        return pd.DataFrame(
            {"sign": X.s > 0, "size": pd.cut(X.n1, [-9, -1, 1, 9], labels=list("sml"))}
        )

    train, test = small
    model = classifier().fit(train, labels(train))
    assert [p.shape for p in model.predict_proba(test)] == [(600, 2), (600, 3)]
    assert model.score(test, labels(test)) > 0.9
    both = regressor().fit(train, train[["s", "n1"]] * [1, 1e6])
    assert both.score(test, test[["s", "n1"]] * [1, 1e6]) > 0.95


def test_the_same_seed_gives_the_same_model_and_nothing_else_changes(raw):
    X, y = raw
    options = {"groups": [["n1", "n2"]], "class_weight": {True: 2}, "max_epochs": 2}
    before = copy.deepcopy((X, options))
    torch_state, numpy_state = torch.get_rng_state(), np.random.get_state()[1:3]  # noqa: NPY002
    first, second = (classifier(**options).fit(X, y > 0).predict_proba(X) for _ in "12")
    unseeded = TabNetClassifier(**options).fit(X, y > 0).predict_proba(X)
    assert (first == second).all()
    assert (first != unseeded).any()
    assert X.equals(before[0])
    assert options == before[1]
    assert torch.equal(torch_state, torch.get_rng_state())
    np.testing.assert_equal(numpy_state, np.random.get_state()[1:3])  # noqa: NPY002


@pytest.mark.parametrize("verbose", [True, False])
def test_the_progress_bar(small, capsys, verbose):
    classifier(max_epochs=2, verbose=verbose).fit(small[0], small[0].s > 0)
    assert ("epoch" in capsys.readouterr().err) == verbose


def test_experts_learn_through_the_same_loop(small):
    train, test = small
    model = ExpertsClassifier(**presets.paper(), random_state=0).fit(train, train.s > 0)
    assert model.score(test, test.s > 0) > 0.93


@pytest.mark.parametrize("device", ["cuda", "mps"])
def test_on_an_accelerator(small, device):
    if not getattr(torch, device).is_available():
        pytest.skip(f"no {device} device")
    train, test = small
    model = regressor(device=device).fit(train, train.s)
    assert model.network_.head.weight.device.type == device
    assert model.score(test, test.s) > 0.95
    assert model.explain(test).importance.mean().idxmax() == "s"
