"""Exercises of chapter 8."""

from collections.abc import Callable

import torch
from torch import Tensor

from tabnet_edu.exercises.exercise import implement, predict, slips

Model = Callable[[Tensor], Tensor]


def largest_change(
    model: Model, cells: Tensor, used: Tensor, donors: Tensor, slip: str = ""
) -> Tensor:
    changed = torch.where(~used if slip == "used" else used, cells, donors)
    change = model(changed) - model(cells)
    change = change if slip == "signed" else change.abs()
    return {"mean": change.mean(), "each": change}.get(slip, change.max())


def scores_lost(score: Model, cells: Tensor, order: Tensor, slip: str = "") -> list[Tensor]:
    whole, lost, shuffled = score(cells), [], cells.clone()
    for column in range(cells.shape[1]):
        shuffled = shuffled if slip == "piles up" else cells.clone()
        shuffled[:, column] = cells[order, column]
        lost.append(whole - score(shuffled))
    return lost


def sum_of_cells(cells: Tensor) -> Tensor:
    return cells.sum(dim=1)


def fit_to_row_numbers(cells: Tensor) -> Tensor:
    return -(cells.sum(dim=1) - torch.arange(len(cells))).square().mean()


EXERCISES = [
    predict(
        "twin-columns",
        [0, 0],
        [
            ([0, 0.1], "The model never reads that twin, so shuffling it changes nothing."),
            ([0.15, 0.05], "The model does not share evenly. Its masks are given."),
            ([0.3, 0.1], "Those are the figures for the twin that it does read."),
        ],
    ),
    implement(
        "largest-change",
        largest_change,
        lambda: [
            (
                sum_of_cells,
                torch.tensor([[1.0, 9], [2, 3]]),
                torch.tensor([[True, False], [False, True]]),
                torch.tensor([[2.0, 3], [4, 7]]),
            ),
            (sum_of_cells, torch.randn(8, 5), torch.rand(8, 5) < 0.5, torch.randn(8, 5)),
        ],
        slips(
            largest_change,
            {
                "used": "Keep the used cells, and replace the others.",
                "each": "That is each row's change. Return the largest.",
                "signed": "A fall is a change too.",
                "mean": "One row that moves breaks the claim, so take the largest.",
            },
        ),
    ),
    implement(
        "scores-lost",
        scores_lost,
        lambda: [
            (fit_to_row_numbers, torch.tensor([[0.0, 0], [1, 0]]), torch.tensor([1, 0])),
            (fit_to_row_numbers, torch.randn(6, 3), torch.tensor([2, 0, 1, 5, 3, 4])),
        ],
        slips(scores_lost, {"piles up": "Earlier columns are still shuffled."}),
    ),
]
