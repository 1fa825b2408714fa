"""When the network may look at a tensor's values to skip work."""

from collections.abc import Callable

import torch
from torch import Tensor

Reduction = Callable[[Tensor, int], Tensor]


def can_peek(x: Tensor) -> bool:
    """Branching on values stalls a GPU, and cannot be compiled or exported."""
    return x.is_cpu and not torch.compiler.is_compiling()


def can_loop(x: Tensor) -> bool:
    """The same for a loop that is ``left_uncompiled``, which compiled code can call."""
    return x.is_cpu and not torch.compiler.is_exporting()


def left_uncompiled(loop: Reduction) -> Reduction:
    """A reduction over one axis that ``torch.compile`` takes as a single operation."""
    operation = torch.library.custom_op(
        f"tabnet_edu::{loop.__name__}", loop, mutates_args=()
    )
    operation.register_fake(lambda z, dim: z.amax(dim, keepdim=True))
    return lambda z, dim: (operation if torch.compiler.is_compiling() else loop)(z, dim)
