"""What a model's masks say about its predictions, and tests of whether it is true."""

from tabnet_edu.explain.checks import (
    against_permutation,
    leak,
    rank_agreement,
    removal_curve,
    seed_spread,
)
from tabnet_edu.explain.comparison import compare
from tabnet_edu.explain.explanation import Explanation

__all__ = [
    "Explanation",
    "against_permutation",
    "compare",
    "leak",
    "rank_agreement",
    "removal_curve",
    "seed_spread",
]
