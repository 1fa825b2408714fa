"""Exercises of chapter 7."""

import pandas as pd

from tabnet_edu.exercises.exercise import implement, predict, slips

Rows = list[int]


def split_by_time(days: pd.Series, n_test: int, slip: str = "") -> tuple[Rows, Rows]:
    ordered = (
        days if slip == "unsorted" else days.sort_values(ascending=slip != "backwards")
    )
    labels = (days.argsort() if slip == "positions" else ordered.index).tolist()
    return labels[:-n_test], labels[-n_test:]


def honest_score(trials: pd.DataFrame, slip: str = "") -> float:
    chosen = trials["test" if slip == "peeks" else "validation"].idxmax()
    return trials.loc[chosen, "validation" if slip == "flatters" else "test"]


def days(*dates: str) -> pd.Series:
    return pd.Series(pd.to_datetime(dates), range(10, 10 + len(dates)))


EXERCISES = [
    predict(
        "how-columns-are-read",
        ["left out", "number", "date", "number"],
        [
            (
                ["left out", "number", "date", "category"],
                "You know that they are districts, but the package sees whole numbers.",
            ),
            (
                ["left out", "category", "date", "number"],
                "Text that is all numbers and blanks is read as numbers, with gaps.",
            ),
            (
                ["category", "number", "date", "number"],
                "A category that only one row has can teach nothing.",
            ),
        ],
    ),
    implement(
        "split-by-time",
        split_by_time,
        lambda: [
            (days("2024-03-01", "2024-01-01", "2024-02-01"), 1),
            (days("2023-05-09", "2021-01-30", "2024-02-01", "2020-07-04", "2022-12-31"), 2),
        ],
        slips(
            split_by_time,
            {
                "unsorted": "The rows are not in order of time. Sort them first.",
                "positions": "Those are positions. Give the labels, from the index.",
                "backwards": "That trains on the future and tests on the past.",
            },
        ),
    ),
    implement(
        "honest-score",
        honest_score,
        lambda: [
            (pd.DataFrame({"validation": [0.8, 0.9, 0.7], "test": [0.88, 0.85, 0.6]}),),
            (pd.DataFrame({"validation": [0.6, 0.5], "test": [0.55, 0.65]}),),
        ],
        slips(
            honest_score,
            {
                "peeks": "The test rows are still choosing the winner.",
                "flatters": "The rows that chose the winner cannot also grade it.",
            },
        ),
    ),
]
