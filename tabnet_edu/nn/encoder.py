"""The encoder: each step chooses features, processes them, and adds its vote."""

from torch import Tensor, nn

from tabnet_edu.nn.config import TabNetConfig
from tabnet_edu.nn.eager import can_peek
from tabnet_edu.nn.ghost import TILE_ROWS, GhostBatchNorm, Linear, constant, fold
from tabnet_edu.nn.groups import Groups, mask_features
from tabnet_edu.nn.lookup import look_up_directly
from tabnet_edu.nn.trace import Step, Trace
from tabnet_edu.nn.transformers import (
    AttentiveTransformer,
    FeatureTransformer,
    StrictAttentiveTransformer,
    shared_fcs,
)


class DecisionStep(nn.Module):
    def __init__(self, shared: list[Linear], config: TabNetConfig) -> None:
        super().__init__()
        strict = config.strict_masks
        attention = StrictAttentiveTransformer if strict else AttentiveTransformer
        self.attention = attention(config)
        self.transformer = FeatureTransformer(shared, config)
        self.groups = Groups(config)
        self.widths = [config.n_d, config.n_a]

    def forward(self, x: Tensor, a: Tensor, prior: Tensor) -> Step:
        mask = self.attention(a, prior)  # choose: B x D
        out = self.transformer(self.groups.apply_mask(mask, x))  # process: B x (Nd + Na)
        d, a = out.split_with_sizes(self.widths, dim=1)  # d votes, a steers the next step
        return Step(prior, mask, d, a)


class Encoder(nn.Module):
    def __init__(self, config: TabNetConfig) -> None:
        super().__init__()
        self.config = config
        self.groups = Groups(config)
        shared = shared_fcs(config)
        # Given a plain batch, this is ordinary batch norm over all its rows.
        self.input_norm = GhostBatchNorm(config.n_embedded, config.momentum)
        self.first_pass = (
            None if config.strict_masks else FeatureTransformer(shared, config)
        )
        self.steps = nn.ModuleList(
            DecisionStep(shared, config) for _ in range(config.n_steps)
        )

    def forward(self, x_emb: Tensor, available: Tensor | None = None) -> Trace:
        x, prior = self.prepare(x_emb, available)
        a = self.first_look(x)
        trace = Trace(a, [])
        for decision_step in self.steps:
            step = decision_step(x, a, prior)  # every step masks the same x
            trace.steps.append(step)
            a = step.a
            prior = prior * (self.config.gamma - step.mask)
        return trace

    def prepare(self, x_emb: Tensor, available: Tensor | None) -> tuple[Tensor, Tensor]:
        """The normalised input and the first prior: both 0 where a cell is unavailable."""
        x = self.input_norm(x_emb)
        if available is None:
            x = self.fold(x)
            return x, constant(1, self.config.n_choices, like=x)
        x = mask_features(available, x)
        return self.fold(x), self.fold(self.groups.any(available))

    def first_look(self, x: Tensor) -> Tensor:
        """The ``a`` that the first step reads."""
        if self.first_pass is None:
            # Nothing has been seen, so the first scores are the norm's learned bias.
            return constant(0, self.config.n_a, like=x).contiguous()
        return self.first_pass(x)[:, self.config.n_d :]  # unmasked; its d is dropped

    def fold(self, x: Tensor) -> Tensor:
        if self.training:
            return fold(x, self.config.virtual_batch_size)
        # Prediction has no ghosts, but their layout still suits a CPU.
        return fold(x, TILE_ROWS) if can_peek(x) and len(x) > 8 else x


look_up_directly(DecisionStep, "_modules", "attention", "transformer", "groups")
look_up_directly(Encoder, "_modules", "input_norm", "first_pass", "steps")
