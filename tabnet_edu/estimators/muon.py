"""Muon: each update of a weight matrix moves equally far in all of its directions."""

import math
from typing import Any

import torch
from torch import Tensor


class Muon(torch.optim.AdamW):
    """AdamW, but for groups marked ``"muon"``, whose momentum is orthogonalised.

    ``torch.optim.Muon`` takes matrices alone, and works in bfloat16, which most CPUs
    only emulate.
    """

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for weight in group["params"] if group.get("muon") else ():
                state = self.state[weight]
                if not state:
                    # AdamW will not load a state that has no step.
                    state.update(momentum=torch.zeros_like(weight), step=torch.zeros(()))
                momentum = state["momentum"].lerp_(weight.grad, 0.1)
                direction = orthogonalise(weight.grad.lerp(momentum, 0.9))
                # This length lets it share a learning rate with AdamW.
                length = 0.25 * group["lr"] * math.sqrt(max(weight.shape))
                weight.mul_(1 - group["lr"] * group["weight_decay"])
                weight.sub_(direction, alpha=length)
                weight.grad = None  # so that AdamW passes over it
        return super().step(closure)


def orthogonalise(matrix: Tensor) -> Tensor:
    """Bring every singular value near 1, by Newton-Schulz with Muon's coefficients."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalise(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(5):
        gram = matrix @ matrix.T
        polynomial = gram.addmm(gram, gram, beta=-4.775, alpha=2.0315)
        matrix = matrix.addmm(polynomial, matrix, beta=3.4445)
    return matrix
