"""TabNet for numbers."""

from typing import Any

import numpy as np
import torch
from sklearn.base import RegressorMixin
from torch import Tensor

from tabnet_edu.estimators.supervised import SupervisedTabNet
from tabnet_edu.tables import NumberTarget


class TabNetRegressor(RegressorMixin, SupervisedTabNet):
    """Predicts one number per row, or several. It trains on the standardised target."""

    task = "numbers"
    target_class = NumberTarget

    def predict(self, X: Any) -> np.ndarray:
        """Float64 values in the target's units: one per row, or rows x outputs."""
        values = self._predictions(X)
        return values[:, 0] if self.target_.flat else values

    def _fit_target(self, y: Any, weight: np.ndarray | None) -> NumberTarget:
        return NumberTarget.fit(y, counted=None if weight is None else weight > 0)

    def _head(self) -> dict[str, Any]:
        return {"n_outputs": len(self.target_.centre), "head_bias": True}

    def _settle(self, device: torch.device) -> None:
        # In float32 a row's last digits would depend on the rows beside it.
        dtype = (
            torch.float32 if device.type == "mps" else torch.float64
        )  # MPS has no float64
        self.network_.to(device, dtype).eval()

    def _final_layer(self, output: Tensor) -> Tensor:
        scale, centre = map(torch.tensor, (self.target_.scale, self.target_.centre))
        return output.cpu().double() * scale + centre

    def _blind_output(self, target: Tensor) -> Tensor:
        return target.mean(dim=0)

    def _row_losses(self, output: Tensor, target: Tensor) -> Tensor:
        return self.loss(output, target) if self.loss else (output - target).square()
