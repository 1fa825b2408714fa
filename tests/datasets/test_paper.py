"""The paper's whole data sets, and dealt poker hands."""

import hashlib
import itertools

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from tabnet_edu import datasets
from tabnet_edu.datasets import paper, poker
from tabnet_edu.datasets.download import DataFile, data_folder


def needs(name):
    present = (data_folder(None) / paper.FILES[name].name).exists()
    return pytest.mark.skipif(not present, reason=f"TABNET_EDU_DATA has no {name} file")


def test_the_rules_give_the_known_counts_over_every_hand():
    hands = itertools.chain.from_iterable(itertools.combinations(range(52), 5))
    cards = np.fromiter(hands, np.int8).reshape(-1, 5)
    cells = np.stack([cards % 4 + 1, cards // 4 + 1], axis=2).reshape(-1, 10)
    counts = poker.rank_hands(pd.DataFrame(cells, columns=poker.COLUMNS)).value_counts()
    known = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 36, 4]
    assert counts[list(poker.HANDS)].tolist() == known


def test_a_dealt_hand_has_five_different_cards_in_any_order():
    X, _ = datasets.deal_poker(5_000)
    cards = X.to_numpy()[:, 0::2] * 13 + X.to_numpy()[:, 1::2]
    assert (np.diff(np.sort(cards)) > 0).all()
    assert all(len(np.unique(position)) == 52 for position in cards.T)


@needs("poker")
def test_the_rules_agree_with_the_published_labels():
    split = datasets.load_poker(n_test=10)
    assert len(split.X_train) == 25_010
    assert poker.rank_hands(split.X_train).tolist() == split.y_train.tolist()


@needs("covertype")
def test_covertype_is_split_in_three_and_agrees_with_the_sample():
    split = datasets.load_covertype()
    parts = [split.X_train, split.X_valid, split.X_test]
    assert list(map(len, parts)) == [309_871, 154_937, 116_203]
    whole = pd.concat(parts).sort_index()
    assert whole.index.is_unique
    drawn = np.random.RandomState(0).permutation(581_012)[:100] - 1  # less the "header"
    sample = datasets.load_covertype_sample().X_train[:100]
    pd.testing.assert_frame_equal(whole.loc[drawn].reset_index(drop=True), sample)


@needs("mushroom")
def test_odor_alone_classifies_the_published_share_of_mushrooms():
    split = datasets.load_mushroom()
    X = pd.concat([split.X_train, split.X_valid, split.X_test])
    y = pd.concat([split.y_train, split.y_valid, split.y_test])
    assert pd.crosstab(X.odor, y).max(axis=1).sum() / 8124 == pytest.approx(
        0.9852, abs=1e-4
    )


def stand_in(monkeypatch, name, path):
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    monkeypatch.setitem(paper.FILES, name, DataFile(path.as_uri(), digest))


def test_higgs_keeps_its_last_rows_for_testing(tmp_path, monkeypatch):
    cells = np.column_stack([np.arange(20) % 2, np.arange(20)[:, None] + np.zeros(28)])
    np.savetxt(tmp_path / "HIGGS.csv.gz", cells, delimiter=",")
    stand_in(monkeypatch, "higgs", tmp_path / "HIGGS.csv.gz")
    monkeypatch.setattr(paper, "HIGGS_HELD_OUT", 3)
    split = datasets.load_higgs(tmp_path)
    assert split.X_train.shape == (14, 28)
    assert split.X_valid.x1.tolist() == [14, 15, 16]
    assert (split.X_test.x28.tolist(), split.y_test.tolist()) == ([17, 18, 19], [1, 0, 1])


def test_sarcos_has_21_inputs_and_7_torques(tmp_path, monkeypatch):
    train, test = np.split(np.arange(14 * 28.0).reshape(14, 28), [10])
    for name, key, cells in [
        ("sarcos", "sarcos_inv", train),
        ("sarcos-test", "sarcos_inv_test", test),
    ]:
        savemat(tmp_path / f"{key}.mat", {key: cells})
        stand_in(monkeypatch, name, tmp_path / f"{key}.mat")
    monkeypatch.setattr(paper, "SARCOS_HELD_OUT", 2)
    split = datasets.load_sarcos(tmp_path)
    assert (split.X_train.shape, split.y_valid.shape) == ((8, 21), (2, 7))
    np.testing.assert_array_equal(np.hstack([split.X_test, split.y_test]), test)
