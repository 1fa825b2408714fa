"""The whole network: embedding, encoder, head."""

from typing import Any

from torch import Tensor, nn

from tabnet_edu.nn.config import TabNetConfig
from tabnet_edu.nn.embedding import Embedding
from tabnet_edu.nn.encoder import Encoder
from tabnet_edu.nn.lookup import look_up_directly
from tabnet_edu.nn.trace import Trace


class TabNet(nn.Module):
    """B x D cells to B x ``n_outputs`` logits or values. NaN marks a gap.

    >>> import torch
    >>> network = TabNet(TabNetConfig(n_features=5, n_outputs=2))
    >>> network(torch.randn(10, 5)).shape
    torch.Size([10, 2])
    """

    encoder_class = Encoder

    def __init__(self, config: TabNetConfig) -> None:
        super().__init__()
        self.config = config
        self.embedding = Embedding(config)
        self.encoder = self.encoder_class(config)
        self.head = nn.Linear(config.n_d, config.n_outputs, bias=config.head_bias)
        # Under strict masks the head starts quiet, so that early noise closes no mask.
        nn.init.xavier_uniform_(self.head.weight, gain=0.1 if config.strict_masks else 1)

    def forward(self, cells: Tensor, with_trace: bool = False) -> Any:
        """The output, or with ``with_trace`` the output and the encoder's ``Trace``."""
        trace = self.trace(cells)
        output = self.head(trace.d_out)
        return (output, trace) if with_trace else output

    def trace(self, cells: Tensor) -> Trace:
        """Run the embedding and the encoder, and return all that the steps made."""
        x_emb, available = self.embedding(cells)
        return self.encoder(x_emb, available)


look_up_directly(TabNet, "_modules", "embedding", "encoder", "head")
