"""TabNet for classes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from sklearn.base import ClassifierMixin
from sklearn.utils import Tags
from torch import Tensor

from tabnet_edu.estimators.supervised import SupervisedTabNet
from tabnet_edu.nn import ChunkRoutedExperts
from tabnet_edu.tables import ClassTarget


@dataclass(eq=False, repr=False, kw_only=True)
class TabNetClassifier(ClassifierMixin, SupervisedTabNet):
    """Predicts one class per row, or one for each of several targets.

    Args:
        class_weight: ``"balanced"``, or a dict from label to weight. With several targets,
            a row's weight is the product over its labels.
    """

    class_weight: str | dict[Any, float] | None = None

    task = "classes"
    target_class = ClassTarget

    @property
    def classes_(self) -> Any:
        """The sorted labels; with several targets, a list of them."""
        return self.target_.classes[0] if self.target_.flat else self.target_.classes

    def predict_proba(self, X: Any) -> Any:
        """Rows x classes; with several targets, a list of such arrays."""
        by_target = self._probabilities(X)
        return by_target[0] if self.target_.flat else by_target

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest label of each row, as labels were given to ``fit``."""
        codes = [chances.argmax(axis=1) for chances in self._probabilities(X)]
        return self.target_.decode(np.stack(codes, axis=1))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy. With several targets, a row is right only if all of them are."""
        predicted = self.predict(X)
        truth = np.asarray(y, dtype=object).reshape(predicted.shape)
        right = (predicted == truth).reshape(len(predicted), -1).all(axis=1)
        return float(np.average(right, weights=sample_weight))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags

    def _probabilities(self, X: Any) -> list[np.ndarray]:
        chances = self._predictions(X)
        if self.target_.flat:
            return [chances]
        return np.split(chances, np.cumsum(self._class_counts())[:-1], axis=1)

    def _class_counts(self) -> list[int]:
        return [len(classes) for classes in self.target_.classes]

    def _head(self) -> dict[str, Any]:
        # The paper's classifier has no bias. Strict masks may show a row very little.
        return {
            "n_outputs": sum(self._class_counts()),
            "head_bias": self.settings_["strict_masks"],
        }

    def _final_layer(self, output: Tensor) -> Tensor:
        if self.target_.flat:
            return output.softmax(dim=1)
        by_target = output.split(self._class_counts(), dim=1)
        return torch.cat([logits.softmax(dim=1) for logits in by_target], dim=1)

    def _blind_output(self, target: Tensor) -> Tensor:
        pairs = zip(target.T, self._class_counts(), strict=True)
        return torch.cat([codes.bincount(minlength=n).log1p() for codes, n in pairs])

    def _row_losses(self, output: Tensor, target: Tensor) -> Tensor:
        loss = self.loss or cross_entropy
        pairs = zip(output.split(self._class_counts(), dim=1), target.T, strict=True)
        return torch.stack([loss(logits, codes) for logits, codes in pairs]).mean(dim=0)

    def _class_weights(self, codes: np.ndarray, training_y: Any) -> np.ndarray | None:
        if self.class_weight is None:
            return None
        if isinstance(self.class_weight, str):
            counts = [
                np.bincount(seen, minlength=n).clip(min=1)
                for seen, n in zip(
                    self.target_.encode(training_y).T, self._class_counts(), strict=True
                )
            ]
            tables = [count.mean() / count for count in counts]
        else:
            labels = [classes.tolist() for classes in self.target_.classes]
            if strangers := set(self.class_weight).difference(*labels):
                raise ValueError(
                    f"class_weight names {sorted(strangers, key=str)}, but the classes are "
                    f"{labels[0] if self.target_.flat else labels}."
                )
            tables = [
                np.array([self.class_weight.get(c, 1.0) for c in some]) for some in labels
            ]
        return np.prod([t[c] for t, c in zip(tables, codes.T, strict=True)], axis=0)


def cross_entropy(logits: Tensor, codes: Tensor) -> Tensor:
    return F.cross_entropy(logits, codes, reduction="none")


class ExpertsClassifier(TabNetClassifier):
    """The classifier with chunk-routed experts in place of TabNet's sequence of steps.

    It is there to be compared with TabNet. Use it with ``presets.paper()``.
    """

    network_class = ChunkRoutedExperts
