"""A data set cut into training rows and test rows."""

from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Split:
    """Features and labels for training and for testing, as plain pandas objects."""

    X_train: pd.DataFrame
    y_train: pd.Series
    X_test: pd.DataFrame
    y_test: pd.Series

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}({len(self.X_train):,} training rows, "
            f"{len(self.X_test):,} test rows, {self.X_train.shape[1]} columns)"
        )


@dataclass(frozen=True, eq=False, repr=False)
class ValidatedSplit(Split):
    """A split that also sets rows aside for choosing settings and epochs."""

    X_valid: pd.DataFrame
    y_valid: pd.Series
