"""Eleven public tables, read just as they are downloaded, with all their awkwardness."""

import os
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal

import pandas as pd

from tabnet_edu.datasets.download import DATA_FOLDER_VARIABLE


@dataclass(frozen=True)
class PracticeTable:
    """Where a table comes from, how pandas reads it, and what is to be predicted."""

    file: str
    target: Hashable
    task: Literal["classification", "regression"]
    source: str
    read_options: Mapping[str, Any] = field(default_factory=dict)
    leaking_columns: tuple[str, ...] = ()


PRACTICE_TABLES: Mapping[str, PracticeTable] = MappingProxyType(
    {
        "titanic": PracticeTable(
            "titanic_train.csv",
            "Survived",
            "classification",
            "train.csv of Kaggle's Titanic competition",
        ),
        "telco": PracticeTable(
            "Telco-Customer-Churn.csv",
            "Churn",
            "classification",
            "the GitHub repository IBM/telco-customer-churn-on-icp4d",
        ),
        "ames": PracticeTable(
            "AmesHousing.csv",
            "SalePrice",
            "regression",
            "De Cock's data in the Journal of Statistics Education 19(3)",
        ),
        "bank": PracticeTable(
            "bank-additional-full.csv",
            "y",
            "classification",
            "UCI data set 222",
            read_options={"sep": ";"},
            leaking_columns=("duration",),
        ),
        "bike": PracticeTable(
            "bike_hour.csv",
            "cnt",
            "regression",
            "hour.csv of UCI data set 275",
            leaking_columns=("casual", "registered"),
        ),
        "wine": PracticeTable(
            "winequality-white.csv",
            "quality",
            "regression",
            "UCI data set 186",
            read_options={"sep": ";"},
        ),
        "german": PracticeTable(
            "german.data",
            20,
            "classification",
            "UCI data set 144",
            read_options={"sep": " ", "header": None},
        ),
        "penguins": PracticeTable(
            "penguins-raw.csv", "Species", "classification", "the R package palmerpenguins"
        ),
        "diamonds": PracticeTable(
            "diamonds.csv", "price", "regression", "the R package ggplot2"
        ),
        "magic": PracticeTable(
            "magic04.data",
            10,
            "classification",
            "UCI data set 159",
            read_options={"header": None},
        ),
        "california": PracticeTable(
            "california_housing.parquet",
            "MedHouseVal",
            "regression",
            "scikit-learn's fetch_california_housing(as_frame=True).frame",
        ),
    }
)


def load_practice(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """Read `$TABNET_EDU_DATA/practice/FILE` as (X, y), less the columns that leak y."""
    if name not in PRACTICE_TABLES:
        raise ValueError(
            f"No practice table is named {name!r}. Try {', '.join(PRACTICE_TABLES)}."
        )
    table = PRACTICE_TABLES[name]
    path = _find(table)
    read = pd.read_parquet if path.suffix == ".parquet" else pd.read_csv
    X = read(path, **table.read_options).drop(columns=list(table.leaking_columns))
    y = X.pop(table.target)
    return X, y


def _find(table: PracticeTable) -> Path:
    folder = os.environ.get(DATA_FOLDER_VARIABLE)
    if not folder:
        raise FileNotFoundError(
            f"Set {DATA_FOLDER_VARIABLE} to a folder that holds practice/{table.file}. "
            f"The file comes from {table.source}."
        )
    path = Path(folder).expanduser() / "practice" / table.file
    if not path.is_file():
        raise FileNotFoundError(
            f"Save {table.source} as {path}, or point {DATA_FOLDER_VARIABLE} at the folder "
            f"that holds practice/{table.file}."
        )
    return path
