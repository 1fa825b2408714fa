"""A fit that is interrupted and resumed equals one that was left alone."""

import numpy as np
import pytest

from tabnet_edu import TabNetClassifier, TabNetPretrainer, TabNetRegressor, presets
from tabnet_edu.estimators import checkpoint

QUICK = {"max_epochs": 5, "random_state": 0, "verbose": False}


@pytest.fixture(autouse=True)
def save_every_epoch(monkeypatch):
    monkeypatch.setattr(checkpoint, "SECONDS_BETWEEN_SAVES", 0)


def interrupt(model, path, *data):
    def stop(_, record):
        if record["epoch"] == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        model.set_params(callback=stop).fit(*data, checkpoint=path)


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        (TabNetClassifier, {}),
        (TabNetClassifier, presets.paper() | {"schedule": (0.5, 10)}),
        (TabNetRegressor, {"validation_fraction": 0}),
        (TabNetPretrainer, {}),
    ],
)
def test_resuming_gives_the_same_model_and_repeats_no_epoch(
    small, tmp_path, kind, settings
):
    X, path, epochs = small[0], tmp_path / "fit.checkpoint", []
    whole = kind(**settings, **QUICK).fit(X, X.s > 0)
    interrupt(kind(**settings, **QUICK), path, X, X.s > 0)
    resumed = kind(**settings, **QUICK, callback=lambda _, r: epochs.append(r["epoch"]))
    resumed.fit(X, X.s > 0, checkpoint=path)

    assert epochs == [3, 4, 5]
    assert resumed.history_.equals(whole.history_)
    np.testing.assert_array_equal(resumed.transform(X), whole.transform(X))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("change", ["settings", "labels", "cells", "seed"])
def test_another_fits_checkpoint_is_refused_and_kept(small, tmp_path, change):
    X, path = small[0], tmp_path / "fit.checkpoint"
    interrupt(TabNetClassifier(**QUICK), path, X, X.s > 0)
    other = {"settings": {"gamma": 2}, "seed": {"random_state": 1}}.get(change, {})
    y = X.n1 > 0 if change == "labels" else X.s > 0
    X = X.assign(n3=-X.n3) if change == "cells" else X
    with pytest.raises(ValueError, match="other rows, settings"):
        TabNetClassifier(**QUICK | other).fit(X, y, checkpoint=path)
    assert path.exists()


def test_a_file_of_another_kind_is_not_overwritten(small, tmp_path):
    (path := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ValueError, match="not a checkpoint"):
        TabNetClassifier(**QUICK).fit(small[0], small[0].s > 0, checkpoint=path)
    assert path.read_text() == "mine"


def test_a_checkpoint_needs_a_seed(small):
    with pytest.raises(ValueError, match="random_state"):
        TabNetClassifier().fit(small[0], small[0].s > 0, checkpoint="fit.checkpoint")
