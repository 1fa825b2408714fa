"""The two real data sets that ship inside the package, so the book runs offline."""

from importlib import resources

import pandas as pd

from tabnet_edu.datasets.split import Split

TREES = (
    "Spruce/Fir",
    "Lodgepole Pine",
    "Ponderosa Pine",
    "Cottonwood/Willow",
    "Aspen",
    "Douglas-fir",
    "Krummholz",
)
WILDERNESS_AREAS = ("Rawah", "Neota", "Comanche Peak", "Cache la Poudre")
SOIL_TYPES = tuple(f"type {number}" for number in range(1, 41))


def load_adult() -> Split:
    """Adult (Becker & Kohavi 1996): does a person earn over $50,000 a year?

    The official 32,561 training and 16,281 test rows, in 14 columns.
    """
    return _split(_read("adult.csv.xz"), target="income", n_train=32_561)


def load_covertype_sample(one_hot: bool = False) -> Split:
    """A random sample of Covertype (Blackard 1998): which tree grows on a patch of forest?

    40,000 training and 10,000 test rows, in ten number columns and two category columns.
    `one_hot=True` spreads the two over 44 columns of 0 and 1, as in the original file.
    """
    table = name_covertype(_read("covertype_sample.csv.xz"), one_hot)
    return _split(table, target="cover_type", n_train=40_000)


def name_covertype(table: pd.DataFrame, one_hot: bool) -> pd.DataFrame:
    """Turn the numbers of the tree, the wilderness area and the soil into names."""
    table["cover_type"] = table["cover_type"].map(dict(enumerate(TREES, start=1)))
    for column, names in (("wilderness_area", WILDERNESS_AREAS), ("soil_type", SOIL_TYPES)):
        numbers = table.pop(column)
        if one_hot:
            for number in range(1, len(names) + 1):
                table[f"{column}_{number}"] = (numbers == number).astype("int64")
        else:
            table[column] = pd.Categorical.from_codes(numbers - 1, names)
    return table


def _read(file: str) -> pd.DataFrame:
    with (resources.files(__package__) / "files" / file).open("rb") as stream:
        return pd.read_csv(stream, compression="xz")


def _split(table: pd.DataFrame, target: str, n_train: int) -> Split:
    train = table.iloc[:n_train].copy()
    test = table.iloc[n_train:].reset_index(drop=True)
    y_train, y_test = train.pop(target), test.pop(target)
    return Split(train, y_train, test, y_test)
