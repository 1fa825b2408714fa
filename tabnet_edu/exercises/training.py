"""Exercises of chapter 6."""

import torch
from torch import Tensor

from tabnet_edu.exercises.exercise import implement, predict, slips
from tabnet_edu.nn import sparsemax


def total_loss(task_loss: Tensor, masks: Tensor, weight: float, slip: str = "") -> Tensor:
    terms = -masks * (masks + (0 if slip == "log" else 1e-5)).log()
    spread = terms.sum(dim=1 if slip == "axis" else 2)
    fine = spread.sum(dim=0).mean() if slip == "steps" else spread.mean()
    fine = fine / masks.shape[2] if slip == "features" else fine
    return task_loss + (-weight if slip == "sign" else weight) * fine


def epoch_to_keep(losses: list[float], patience: int, slip: str = "") -> int:
    best = 0
    for epoch, loss in enumerate(losses):
        if loss < losses[max(epoch - 1, 0) if slip == "previous" else best]:
            best = epoch
        if epoch - best >= patience and slip != "never stops":
            break
    return best


EXERCISES = [
    predict(
        "diagnose",
        ["statistics", "rate", "overfitting", "fine"],
        [
            (
                ["overfitting", "rate", "statistics", "fine"],
                "A and C: which of them can still predict its own training rows?",
            ),
            (
                ["statistics", "fine", "overfitting", "rate"],
                "B and D: a fine that is too heavy drives the sparsity loss to zero.",
            ),
            (
                ["overfitting", "rate", "overfitting", "fine"],
                "A model that has overfitted is at least good on its training rows.",
            ),
        ],
    ),
    implement(
        "total-loss",
        total_loss,
        lambda: [
            (torch.tensor(0.5), torch.tensor([[[0.5, 0.5]], [[1.0, 0]]]), 0.1),
            (torch.tensor(0.3), sparsemax(torch.randn(3, 8, 5)), 0.5),
        ],
        slips(
            total_loss,
            {
                "sign": "That rewards spreading out. Entropy has a minus sign of its own.",
                "steps": "Average over the steps, as well as over the rows.",
                "features": "Add along the features. Only rows and steps are averaged.",
                "axis": "Here the features are on the last axis, not on axis 1.",
                "log": "0 × log 0 is NaN. Add 1e-5 inside the logarithm.",
            },
        ),
    ),
    implement(
        "epoch-to-keep",
        epoch_to_keep,
        lambda: [([0.9, 0.5, 0.8, 0.7], 3), ([0.9, 0.5, 0.6, 0.7, 0.1], 2), ([3, 2, 1], 1)],
        slips(
            epoch_to_keep,
            {
                "previous": "Beating the epoch before is not the same as being the best.",
                "never stops": "Once patience runs out, later losses are never seen.",
            },
        ),
    ),
]
