"""Exercises of chapter 10."""

import torch
from torch import Tensor

from tabnet_edu.exercises.exercise import implement, predict, slips


def gain_in_errors(with_it: Tensor, without: Tensor, slip: str = "") -> Tensor:
    gains = with_it - without
    if slip == "unpaired":
        return gains.mean() / ((with_it.var() + without.var()) / len(gains)).sqrt()
    return gains.mean() / gains.std() * (1 if slip == "deviation" else len(gains) ** 0.5)


def rate_at(update: int, per_epoch: int, rate: float, every: int, slip: str = "") -> float:
    clock = update // per_epoch if slip == "epochs" else update
    return 0.02 * rate ** (clock // every if slip == "stairs" else clock / every)


EXERCISES = [
    predict(
        "count-the-epochs",
        130_000 * 16_384 / 310_000,
        [
            (130_000, "That is updates. One update sees only a batch."),
            (310_000 / 16_384, "That is the number of updates in one epoch."),
        ],
        tolerance=400,
    ),
    implement(
        "gain-in-errors",
        gain_in_errors,
        lambda: [
            (torch.tensor([61.0, 72, 83]), torch.tensor([60.0, 70, 80])),
            (torch.rand(5), torch.rand(5)),
        ],
        slips(
            gain_in_errors,
            {
                "deviation": "The error of a mean is the deviation over the root of n.",
                "unpaired": "The seeds are paired. Take the differences first.",
            },
        ),
        tolerance=1e-3,
    ),
    implement(
        "rate-at",
        rate_at,
        lambda: [(500, 18, 0.5, 500), (750, 18, 0.5, 500), (50_000, 18, 0.95, 500)],
        slips(
            rate_at,
            {
                "epochs": "The paper's clock counts updates, not epochs.",
                "stairs": "The authors' decay is smooth: do not round down.",
            },
        ),
        tolerance=1e-7,
    ),
]
