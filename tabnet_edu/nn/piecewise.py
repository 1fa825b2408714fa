"""Piecewise-linear embeddings of numbers (Gorishniy, Rubachev and Babenko, 2022)."""

import torch
from torch import Tensor, nn


class PiecewiseLinear(nn.Module):
    """Each bin is a ramp from 0 to 1; a number's vector is a learned sum of its ramps."""

    starts: Tensor
    slopes: Tensor

    def __init__(self, n_numbers: int, n_bins: int, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(n_numbers, width, n_bins) * 0.1)
        self.register_buffer("starts", torch.empty(n_numbers, n_bins, 1))
        self.register_buffer("slopes", torch.empty(n_numbers, n_bins, 1))
        self.set_edges(torch.linspace(-3, 3, n_bins + 1).expand(n_numbers, -1))

    def set_edges(self, edges: Tensor) -> None:
        """Take numbers x (bins + 1) rising edges. A bin of no width is switched off."""
        widths = edges.diff(dim=1).unsqueeze(2)
        self.starts.copy_(edges[:, :-1].unsqueeze(2))
        self.slopes.copy_(torch.where(widths > 1e-30, 1 / widths, 0))

    @property
    def edges(self) -> Tensor:
        starts, last_slope = self.starts.squeeze(2), self.slopes[:, -1]
        last_width = torch.where(last_slope > 0, 1 / last_slope, 0)
        return torch.cat([starts, starts[:, -1:] + last_width], dim=1)

    @torch.no_grad()
    def refine(self, coarse: "PiecewiseLinear", more_edges: Tensor) -> None:
        """Embed every number just as ``coarse`` does, but with its bins cut further."""
        edges = torch.cat([coarse.edges, more_edges.to(coarse.weight)], dim=1)
        edges = edges.sort(dim=1).values
        self.set_edges(edges)
        rises = coarse(edges.T).diff(dim=0)  # bins x D x width
        self.weight.copy_(rises.permute(1, 2, 0))

    def forward(self, numbers: Tensor) -> Tensor:
        offsets = numbers.T.contiguous().unsqueeze(1) - self.starts  # D x bins x B
        ramps = offsets.mul_(self.slopes).clamp_(0, 1)
        return torch.bmm(self.weight, ramps).permute(2, 0, 1)  # B x D x width
