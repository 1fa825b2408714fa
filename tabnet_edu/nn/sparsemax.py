"""Sparsemax and entmax-1.5: scores in, shares out, many of them exactly zero."""

from typing import Any

import torch
from torch import Tensor

from tabnet_edu.nn.eager import can_loop, left_uncompiled

FEW_SCORES = 1024  # up to here, one sort costs less than a few Newton steps


def sparsemax(z: Tensor, dim: int = -1) -> Tensor:
    """The nearest point to ``z`` whose entries are at least 0 and sum to 1.

    A score of minus infinity gets 0, provided that some other score is finite.

    >>> sparsemax(torch.tensor([1.0, 0.6, -1.0]))
    tensor([0.7000, 0.3000, 0.0000])
    """
    z = z if z.is_floating_point() else z.float()
    return Sparsemax.apply(z, dim) if z.requires_grad else project(z, dim)


def project(z: Tensor, dim: int) -> Tensor:
    """max(z - tau, 0), with the threshold tau that makes it sum to 1."""
    z = z - z.amax(dim, keepdim=True)  # changes nothing, but keeps huge scores precise
    many = can_loop(z) and z.numel() > FEW_SCORES
    tau = newton(z, dim) if many else threshold_by_sorting(z, dim)
    return z.sub_(tau).relu_()


def threshold_by_sorting(z: Tensor, dim: int) -> Tensor:
    """Try keeping the top k scores, for every k. The highest threshold is the right one."""
    ordered = z.sort(dim, descending=True).values
    k = torch.ones_like(z).cumsum(dim)
    return ((ordered.cumsum(dim) - 1) / k).amax(dim, keepdim=True)


def threshold_by_newton(z: Tensor, dim: int) -> Tensor:
    """Raise tau until the same scores stay above it. No score may be above 0."""
    z = z.clamp(min=-1)  # a score that trails by 1 is out already
    tau, kept = too_low(z, dim), torch.empty_like(z)
    while True:
        k = torch.gt(z, tau, out=kept).sum(dim, keepdim=True)
        raised = (kept.mul_(z).sum(dim, keepdim=True) - 1) / k
        tau, before = torch.maximum(tau, raised), tau
        if not (tau > before).any():
            return tau


newton = left_uncompiled(threshold_by_newton)


def too_low(z: Tensor, dim: int) -> Tensor:
    """A level at or under the threshold. That of some of the scores is one."""
    if z.shape[dim] < 128:
        return z.new_tensor(-1.0)
    best_of_each_eight = z.unfold(dim, 8, 8).amax(-1)
    return threshold_by_newton(best_of_each_eight, dim)


class Sparsemax(torch.autograd.Function):
    """The gradient needs only the support: centre it there, and zero it elsewhere."""

    @staticmethod
    def forward(ctx: Any, z: Tensor, dim: int) -> Tensor:
        shares = project(z, dim)
        ctx.dim = dim
        ctx.save_for_backward(shares)
        return shares

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None]:
        support = ctx.saved_tensors[0].sign()
        return centre(grad, support, ctx.dim), None


def centre(grad: Tensor, weight: Tensor, dim: int) -> Tensor:
    """weight * (grad - its weighted mean)."""
    grad = grad * weight
    mean = grad.sum(dim, keepdim=True) / weight.sum(dim, keepdim=True)
    return grad.addcmul_(weight, mean, value=-1)  # grad - weight * mean


def entmax15(z: Tensor, dim: int = -1) -> Tensor:
    """max(z / 2 - tau, 0) squared, summing to 1: halfway from softmax to sparsemax."""
    return Entmax15.apply(z, dim)


class Entmax15(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, z: Tensor, dim: int) -> Tensor:
        # tau is at least -1. Clamp well under that, or rounding would revive a score.
        z = ((z - z.amax(dim, keepdim=True)) / 2).clamp(min=-2)
        ordered = z.sort(dim, descending=True).values
        k = torch.ones_like(z).cumsum(dim)
        # Keeping the top k makes "sums to 1" a quadratic in tau; take its lower root.
        mean, mean_square = ordered.cumsum(dim) / k, ordered.square().cumsum(dim) / k
        taus = mean - (1 / k - mean_square + mean.square()).relu().sqrt()
        n_kept = (taus <= ordered).sum(dim, keepdim=True).clamp(min=1)
        roots = (z - taus.gather(dim, n_kept - 1)).relu()
        ctx.dim = dim
        ctx.save_for_backward(roots)
        return roots.square()

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None]:
        return centre(grad, ctx.saved_tensors[0], ctx.dim), None
