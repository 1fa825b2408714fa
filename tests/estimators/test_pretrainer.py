from functools import partial

import numpy as np
import pandas as pd
import pytest
import torch

from tabnet_edu import (
    TabNetClassifier,
    TabNetPretrainer,
    TabNetRegressor,
    load,
    presets,
)


@pytest.fixture(scope="module")
def related():
    """Each column says much about the others."""
    random = np.random.default_rng(0)
    metres = random.normal(1.7, 0.1, 2500)
    grams = 7e4 + 1e5 * (metres - 1.7) + random.normal(0, 1e3, 2500)
    size = np.where(metres > 1.7, "tall", "short")
    return pd.DataFrame({"metres": metres, "grams": grams, "size": size, "planet": "Earth"})


@pytest.fixture(scope="module", params=[{}, presets.paper()], ids=["default", "paper"])
def pretrainer(request, related):
    return TabNetPretrainer(random_state=0, **request.param).fit(related[:2000])


def test_gaps_are_filled_in_the_users_terms(pretrainer, related):
    truth = related[2000:]
    gaps = pd.DataFrame(
        {"grams": truth.index % 3 == 0, "size": truth.index % 3 == 1}, truth.index
    )
    gaps = gaps.reindex(columns=truth.columns, fill_value=False)
    holed = truth.mask(gaps)
    filled = pretrainer.impute(holed)
    assert filled.mask(gaps).equals(holed)
    assert (filled.grams - truth.grams)[gaps.grams].abs().mean() < 0.4 * truth.grams.std()
    assert (filled["size"] == truth["size"])[gaps["size"]].mean() > 0.9


@pytest.mark.parametrize("kind", [TabNetClassifier, TabNetRegressor])
def test_fine_tuning_starts_from_the_encoder_and_leaves_it_alone(pretrainer, related, kind):
    X, before = related[:40], pretrainer.transform(related)
    kind = partial(kind, strict_masks=pretrainer.strict_masks)
    model = kind(learning_rate=1e-12, momentum=1e-12, max_epochs=1)
    model.fit(X, X.metres > 1.7, pretrainer=pretrainer)
    assert model.schema_ == pretrainer.schema_
    given, taken = (m.network_.encoder.state_dict() for m in (pretrainer, model))
    for name in given:
        if ".attention." not in name or not pretrainer.strict_masks:
            assert taken[name].numpy() == pytest.approx(given[name].numpy(), abs=1e-5), name
    if not pretrainer.strict_masks:
        assert model.transform(related) == pytest.approx(before, abs=1e-3)
    kind(max_epochs=2).fit(X, X.metres > 1.7, pretrainer=pretrainer)
    assert (pretrainer.transform(related) == before).all()


@pytest.mark.parametrize("columns", [["metres", "grams", "size"], ["size"]])
def test_many_labels_get_more_bins_and_the_same_embedding(related, columns):
    X = related[columns].assign(tall=related.metres > 1.8)
    pretrainer = TabNetPretrainer(max_epochs=2, random_state=0).fit(X[:300])
    still = TabNetRegressor(learning_rate=1e-12, momentum=1e-12, max_epochs=1)
    still.fit(X, related.grams, pretrainer=pretrainer)
    afresh = TabNetRegressor(max_epochs=1).fit(X, related.grams)
    assert still.settings_["n_bins"] == afresh.settings_["n_bins"] > 2
    cells = torch.as_tensor(pretrainer.network_inputs(X))
    coarse, _ = pretrainer.network_.embedding(cells)
    fine, _ = still.network_.float().embedding(cells)
    assert torch.allclose(fine, coarse, atol=1e-5)


def test_a_column_that_pretraining_shut_out_can_decide_the_label(related):
    X = related.assign(luck=np.random.default_rng(1).normal(size=len(related)))
    pretrainer = TabNetPretrainer(max_epochs=2, random_state=0).fit(X)
    for step in pretrainer.network_.encoder.steps:
        step.attention.norm.bias.data[-1] = -50  # where a long pretraining can leave it
    assert not pretrainer.explain(X).used.luck.any()
    model = TabNetClassifier(random_state=0)
    model.fit(X[:1000], X.luck[:1000] > 0, pretrainer=pretrainer)
    assert model.score(X[1000:], X.luck[1000:] > 0) > 0.95


def test_fine_tuning_learns_a_shape_too_fine_for_the_pretrainers_bins(related, tmp_path):
    X, wave = related[["metres", "grams"]], np.sin(60 * related.metres)
    pretrainer = TabNetPretrainer(max_epochs=2, random_state=0).fit(X)
    model = TabNetRegressor(random_state=0).fit(
        X[:2000], wave[:2000], pretrainer=pretrainer
    )
    assert model.score(X[2000:], wave[2000:]) > 0.95
    model.save(tmp_path / "model")
    again = load(tmp_path / "model").set_params(warm_start=True, max_epochs=1).fit(X, wave)
    assert again.settings_["n_bins"] == model.settings_["n_bins"]


def test_bins_that_were_asked_for_are_kept(related):
    pretrainer = TabNetPretrainer(n_bins=3, max_epochs=1).fit(related)
    model = TabNetRegressor(max_epochs=1).fit(related, related.grams, pretrainer=pretrainer)
    assert model.settings_["n_bins"] == 3


def test_validation_hides_the_same_cells_each_epoch_at_the_training_rate(related):
    hidden = {True: [], False: []}

    class Watched(TabNetPretrainer):
        def _new_network(self, config):
            network = super()._new_network(config)
            network.register_forward_pre_hook(
                lambda m, args: hidden[m.training].append(args[1])
            )
            return network

    Watched(max_epochs=2, hidden_fraction=0.6, random_state=0).fit(related)
    assert torch.equal(*hidden[False])
    assert not torch.equal(*hidden[True][:2])
    for seen in hidden.values():
        assert torch.cat(seen).float().mean() == pytest.approx(0.6, abs=0.05)
