"""The two halves of a decision step: one chooses features, the other processes them."""

import math

import torch.nn.functional as F
from torch import Tensor, nn

from tabnet_edu.nn.config import TabNetConfig
from tabnet_edu.nn.ghost import GhostBatchNorm, Linear
from tabnet_edu.nn.lookup import look_up_directly
from tabnet_edu.nn.sparsemax import entmax15, sparsemax


class AttentiveTransformer(nn.Module):
    """mask = sparsemax(prior * BN(FC(a)))"""

    def __init__(self, config: TabNetConfig) -> None:
        super().__init__()
        self.fc = Linear(config.n_a, config.n_choices)
        self.norm = GhostBatchNorm(config.n_choices, config.momentum)
        self.choose = sparsemax if config.mask_type == "sparsemax" else entmax15

    def scores(self, a: Tensor) -> Tensor:
        return self.norm(self.fc(a))  # B x Na -> B x D

    def forward(self, a: Tensor, prior: Tensor) -> Tensor:
        return self.choose(prior * self.scores(a), dim=1)


class StrictAttentiveTransformer(AttentiveTransformer):
    """The default recipe's attention: masks start open, and a zero prior is a real bar."""

    def __init__(self, config: TabNetConfig) -> None:
        super().__init__(config)
        self.scale = 1 / math.sqrt(config.n_choices)

    def forward(self, a: Tensor, prior: Tensor) -> Tensor:
        # Huge but finite, so that a row with every entry barred still has a mask.
        bar = (prior.detach().sign() - 1) * 1e30
        return self.choose(bar.addcmul(prior, self.scores(a), value=self.scale), dim=1)


class GLUBlock(nn.Module):
    """FC, ghost batch norm, then half of the result gates the other half."""

    def __init__(self, fc: Linear, config: TabNetConfig) -> None:
        super().__init__()
        self.fc = fc  # may be shared with other steps; the norm never is
        self.norm = GhostBatchNorm(fc.out_features, config.momentum)
        self.dropout = config.dropout

    def forward(self, x: Tensor) -> Tensor:
        gated = F.glu(self.norm(self.fc(x)), dim=1)  # value * sigmoid(gate)
        return F.dropout(gated, self.dropout) if self.dropout and self.training else gated


class FeatureTransformer(nn.Module):
    """Shared GLU blocks, then this step's own, with a skip around all but the first."""

    def __init__(self, shared: list[Linear], config: TabNetConfig) -> None:
        super().__init__()
        own = [block_fc(config.n_shared + i, config) for i in range(config.n_independent)]
        self.blocks = nn.ModuleList(GLUBlock(fc, config) for fc in shared + own)

    def forward(self, x: Tensor) -> Tensor:
        first, *rest = self.blocks
        x = first(x)  # B x D -> B x (Nd + Na)
        for block in rest:
            x = (x + block(x)).mul_(math.sqrt(0.5))
        return x


def block_fc(position: int, config: TabNetConfig) -> Linear:
    """The FC of the block at this position. It is twice as wide as the GLU's output."""
    width = config.n_d + config.n_a
    return Linear(config.n_embedded if position == 0 else width, 2 * width)


def shared_fcs(config: TabNetConfig) -> list[Linear]:
    return [block_fc(position, config) for position in range(config.n_shared)]


look_up_directly(AttentiveTransformer, "_modules", "fc", "norm")
look_up_directly(GLUBlock, "_modules", "fc", "norm")
look_up_directly(FeatureTransformer, "_modules", "blocks")
