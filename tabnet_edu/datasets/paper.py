"""The paper's real data sets, whole. A ``folder`` holds, or will get, the files."""

import numpy as np
import pandas as pd
from scipy.io import loadmat
from sklearn.model_selection import train_test_split

from tabnet_edu.datasets import poker
from tabnet_edu.datasets.bundled import name_covertype
from tabnet_edu.datasets.download import DataFile, Folder, fetch
from tabnet_edu.datasets.split import ValidatedSplit

UCI = "https://archive.ics.uci.edu/ml/machine-learning-databases"
GPML = "https://gaussianprocess.org/gpml/data"

FILES = {
    "mushroom": DataFile(
        f"{UCI}/mushroom/agaricus-lepiota.data",
        "e65d082030501a3ebcbcd7c9f7c71aa9d28fdfff463bf4cf4716a3fe13ac360e",
    ),
    "poker": DataFile(
        f"{UCI}/poker/poker-hand-training-true.data",
        "37becdf87d5f8cbf2b91d6471e965a25b86cb4a6d878c0f94a4025969fca464f",
    ),
    "covertype": DataFile(
        f"{UCI}/covtype/covtype.data.gz",
        "0a9371cef7c964b5475d6053cc3e0894a5aa6f65ad1ed3ecb01c45aa96217945",
        hash_unpacked=True,
    ),
    "higgs": DataFile(
        f"{UCI}/00280/HIGGS.csv.gz",
        "ea302c18164d4e3d916a1e2e83a9a8d07069fa6ebc7771e4c0540d54e593b698",
    ),
    "sarcos": DataFile(
        f"{GPML}/sarcos_inv.mat",
        "b8a249733253ba6097372fedee7696833fcf30de42037d5b4a7227f21a6d1d97",
    ),
    "sarcos-test": DataFile(
        f"{GPML}/sarcos_inv_test.mat",
        "161a59b5c3b4f4b404584323f181607b2acbe620eb134dc720760dc3f38f5cec",
    ),
}

MUSHROOM_COLUMNS = (
    *("edibility", "cap_shape", "cap_surface", "cap_color", "bruises", "odor"),
    *("gill_attachment", "gill_spacing", "gill_size", "gill_color", "stalk_shape"),
    *("stalk_root", "stalk_surface_above_ring", "stalk_surface_below_ring"),
    *("stalk_color_above_ring", "stalk_color_below_ring", "veil_type", "veil_color"),
    *("ring_number", "ring_type", "spore_print_color", "population", "habitat"),
)
COVERTYPE_NUMBERS = (
    *("elevation", "aspect", "slope", "horizontal_distance_to_hydrology"),
    *("vertical_distance_to_hydrology", "horizontal_distance_to_roadways"),
    *("hillshade_9am", "hillshade_noon", "hillshade_3pm"),
    "horizontal_distance_to_fire_points",
)
HIGGS_HELD_OUT = 500_000
SARCOS_HELD_OUT = 4_500


def load_mushroom(folder: Folder = None) -> ValidatedSplit:
    """Mushroom (Schlimmer 1987): edible or poisonous? A fixed random 70 / 10 / 20 split."""
    X = pd.read_csv(fetch(FILES["mushroom"], folder), names=MUSHROOM_COLUMNS)
    y = X.pop("edibility").map({"e": "edible", "p": "poisonous"})
    return _random_split(X, y, valid_share_of_rest=1 / 8)


def load_poker(folder: Folder = None, n_test: int = 1_000_000) -> ValidatedSplit:
    """Poker Hand (Cattral & Oppacher): the 25,010 published training hands.

    The 2,000 validation hands and the test hands are generated, by ``deal_poker``.
    """
    X = pd.read_csv(fetch(FILES["poker"], folder), names=[*poker.COLUMNS, "hand"])
    y = X.pop("hand").map(dict(enumerate(poker.HANDS)))
    return ValidatedSplit(X, y, *poker.deal_poker(n_test, 0), *poker.deal_poker(2_000, 1))


def load_covertype(folder: Folder = None, one_hot: bool = False) -> ValidatedSplit:
    """All of Covertype (Blackard 1998), split as the TabNet authors' code splits it.

    That code takes the file's first row for a header, so 581,011 rows are left.
    """
    cells = pd.read_csv(fetch(FILES["covertype"], folder)).to_numpy()
    table = pd.DataFrame(cells[:, :10], columns=list(COVERTYPE_NUMBERS)).assign(
        wilderness_area=cells[:, 10:14].argmax(axis=1) + 1,
        soil_type=cells[:, 14:54].argmax(axis=1) + 1,
        cover_type=cells[:, 54],
    )
    X = name_covertype(table, one_hot)
    return _random_split(X, X.pop("cover_type"), valid_share_of_rest=0.2 / 0.6)


def load_higgs(folder: Folder = None) -> ValidatedSplit:
    """Higgs (Baldi, Sadowski & Whiteson 2014): a download of 2.8 GB.

    The last 500,000 rows are for testing, and the 500,000 before them for validation.
    """
    names = ["signal", *(f"x{number}" for number in range(1, 29))]
    X = pd.read_csv(fetch(FILES["higgs"], folder), names=names, dtype=np.float32)
    y, held = X.pop("signal").astype("int64"), HIGGS_HELD_OUT
    return _take(X, y, slice(-2 * held), slice(-held, None), slice(-2 * held, -held))


def load_sarcos(folder: Folder = None) -> ValidatedSplit:
    """Sarcos (Vijayakumar & Schaal 2000): the seven torques of a robot arm.

    The published training and test files, with 4,500 random training rows for validation.
    """
    train = loadmat(fetch(FILES["sarcos"], folder))["sarcos_inv"]
    test = loadmat(fetch(FILES["sarcos-test"], folder))["sarcos_inv_test"]
    kinds = ("position", "velocity", "acceleration", "torque")
    names = [f"{kind}_{joint}" for kind in kinds for joint in range(1, 8)]
    table = pd.DataFrame(np.concatenate([train, test]), columns=names)
    fit, valid = train_test_split(
        np.arange(len(train)), test_size=SARCOS_HELD_OUT, random_state=0
    )
    return _take(table[names[:21]], table[names[21:]], fit, slice(len(train), None), valid)


def _random_split(
    X: pd.DataFrame, y: pd.Series, valid_share_of_rest: float
) -> ValidatedSplit:
    rest, test = train_test_split(np.arange(len(X)), test_size=0.2, random_state=0)
    train, valid = train_test_split(rest, test_size=valid_share_of_rest, random_state=0)
    return _take(X, y, train, test, valid)


def _take(
    X: pd.DataFrame, y: pd.Series | pd.DataFrame, *parts: np.ndarray | slice
) -> ValidatedSplit:
    """The parts are the training, test and validation rows, in that order."""
    return ValidatedSplit(*(table.iloc[rows] for rows in parts for table in (X, y)))
