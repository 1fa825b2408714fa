"""Exercises of chapter 12."""

from tabnet_edu.exercises.exercise import implement, predict, slips


def chain(n_steps: int, slip: str = "") -> list[str]:
    lines = []
    for k in range(1, n_steps + 1):
        before = f"feat_{k - 1}" if k > 1 else "first_pass"
        reads = before if slip == "chained" and k > 1 else "x"
        steers = "x" if slip == "attends to x" else before
        lines += [
            f"{steers} --> attn_{k}",
            f"attn_{k} --> feat_{k}",
            f"{reads} --> feat_{k}",
        ]
    return lines if slip == "unsorted" else sorted(lines)


EXERCISES = [
    predict(
        "count-the-nodes",
        4,
        [
            (2, "Ids are case-sensitive: mask and Mask are different nodes."),
            (3, "Look at the id in the last line, too."),
        ],
    ),
    implement(
        "draw-the-steps",
        chain,
        lambda: [(1,), (3,)],
        slips(
            chain,
            {
                "unsorted": "The links are right. Sort the list.",
                "chained": "Every feature transformer reads the same x, through its mask.",
                "attends to x": "Attention reads the a that came before it, not x.",
            },
        ),
    ),
    predict(
        "wrong-arrow",
        ["x", "attn_k"],
        [
            (["prior", "attn_k"], "The prior does scale attention's scores."),
            (["mask_k", "prior"], "The mask does update the prior."),
            (["x", "feat_k"], "The feature transformer does read x, through the mask."),
            (["a_before", "attn_k"], "That is the arrow it should be. Name the one drawn."),
        ],
    ),
]
