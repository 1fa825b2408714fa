"""Ghost batches, and the only two layers that know how they are laid out.

A folded batch is (ghosts, features, rows per ghost). Features stay on axis 1, as in a
plain (rows, features) batch, so every other layer reads the same for both.
"""

import math

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from tabnet_edu.nn.lookup import look_up_directly

TILE_ROWS = 256  # prediction folds by this many rows
# Past this many multiplications a convolution can beat bmm, which on some processors
# leaves AVX-512 unused.
LARGE_PRODUCT = 2**24 if torch.backends.cpu.get_cpu_capability() == "AVX512" else math.inf


def fold(x: Tensor, ghost_size: int) -> Tensor:
    """(rows, features) to (ghosts, features, rows per ghost).

    A batch that does not divide into whole ghosts is one ghost.
    """
    rows, features = x.shape
    size = ghost_size if rows % ghost_size == 0 else rows
    return x.reshape(-1, size, features).transpose(1, 2).contiguous()


def unfold(x: Tensor) -> Tensor:
    """Back to (rows, features), with the rows in their first order."""
    return x if x.dim() == 2 else x.transpose(1, 2).flatten(0, 1)


def constant(value: float, width: int, like: Tensor) -> Tensor:
    """B x width of one value, with the rows and the layout of another batch."""
    return like.new_full((), value).expand(like.shape[0], width, *like.shape[2:])


class Linear(nn.Linear):
    """The paper's FC layer: no bias, Glorot-uniform weights."""

    def __init__(self, n_in: int, n_out: int) -> None:
        super().__init__(n_in, n_out, bias=False)

    def reset_parameters(self) -> None:
        nn.init.xavier_uniform_(self.weight)

    def forward(self, x: Tensor) -> Tensor:
        if x.dim() == 2:
            return F.linear(x, self.weight)
        if x.is_cpu and x.numel() * self.out_features > LARGE_PRODUCT:
            return F.conv1d(x, self.weight.unsqueeze(2))  # the same product
        return torch.bmm(self.weight.expand(x.shape[0], -1, -1), x)


class GhostBatchNorm(nn.Module):
    """Batch norm in which each ghost batch uses its own mean and variance.

    A plain (rows, features) batch is one ghost. Prediction uses running statistics.
    """

    running_mean: Tensor
    running_var: Tensor
    eps = 1e-5

    def __init__(self, width: int, momentum: float = 0.1) -> None:
        super().__init__()
        self.momentum = momentum
        self.weight = nn.Parameter(torch.ones(width))
        self.bias = nn.Parameter(torch.zeros(width))
        self.register_buffer("running_mean", torch.zeros(width))
        self.register_buffer("running_var", torch.ones(width))

    def forward(self, x: Tensor) -> Tensor:
        if x.dim() == 2 or not self.training:
            return self.ordinary(x)
        # Group norm, with one group for each feature, standardises each ghost's rows.
        ghosts, width, rows = x.shape
        out, mean, inverse_std = torch.native_group_norm(
            x, self.weight, self.bias, ghosts, width, rows, width, self.eps
        )
        self.remember(mean.detach(), inverse_std.detach(), rows)  # the running averages
        return out

    def ordinary(self, x: Tensor) -> Tensor:
        if self.training:
            require_two(len(x))
        state = (self.weight, self.bias, self.running_mean, self.running_var)
        return torch.batch_norm(x, *state, self.training, self.momentum, self.eps, False)

    def remember(self, mean: Tensor, inverse_std: Tensor, rows: int) -> None:
        """Move the running statistics, once a batch, toward the average ghost's."""
        require_two(rows)
        variance = inverse_std.pow(-2).sub_(self.eps)
        share, keep = (
            mean.new_full((len(mean),), self.momentum / len(mean)),
            1 - self.momentum,
        )
        self.running_mean.addmv_(mean.T, share, beta=keep)
        self.running_var.addmv_(variance.T, share, beta=keep, alpha=rows / (rows - 1))


def require_two(rows: int) -> None:
    if rows < 2:
        raise ValueError("A batch needs at least two rows to train on.")


look_up_directly(Linear, "_parameters", "weight")
look_up_directly(GhostBatchNorm, "_parameters", "weight", "bias")
look_up_directly(GhostBatchNorm, "_buffers", "running_mean", "running_var")
