"""Going on from a trained network: a warm start, or fine-tuning a pretrainer."""

import warnings
from typing import Any

import pandas as pd

from tabnet_edu.estimators.recipe import bin_edges
from tabnet_edu.estimators.rows import Rows
from tabnet_edu.tables import Schema, Table

# These fix which weights exist or what they mean, so a trained network cannot change them.
FIXED = (
    *("n_d", "n_a", "n_steps", "n_shared", "n_independent", "n_bins", "embedding_dim"),
    *("gamma", "mask_type", "strict_masks", "decoder_steps"),
    *("categorical", "keep", "groups"),
)


def inherited_settings(model: Any, source: Any) -> dict[str, Any]:
    """The settings that come with the source's network. To ask for others is an error.

    A default gives way to a pretrainer's choice, then and in later warm starts. The
    default of ``strict_masks`` never does, since it is a promise.
    """
    given, defaults = model.get_params(deep=False), type(model)().get_params()
    settings = {name: source.settings_[name] for name in FIXED if name in given}
    gave_way = []
    for name, fixed in settings.items():
        if plain(given[name]) in ("auto", plain(fixed)):
            continue
        may_give_way = source is not model or name in source.settings_["from_pretrainer"]
        if (
            name == "strict_masks"
            or not may_give_way
            or plain(given[name]) != defaults[name]
        ):
            raise ValueError(
                f"{name}={given[name]!r}, but this fit goes on from a "
                f"{type(source).__name__} with {name}={fixed!r}. Give both the same "
                "value, or the same preset, or start afresh."
            )
        gave_way.append(name)
    return settings | {"from_pretrainer": gave_way}


def take_encoder(network: Any, pretrained: Any, train: Rows) -> None:
    """A pretrainer has a decoder and no head, and perhaps fewer bins. All else is alike."""
    weights = pretrained.state_dict()
    if network.config.strict_masks:
        # Pretraining may shut out a column that predicts no other, though it predicts
        # the label, and a shut mask passes no gradient. So the masks start open again.
        weights = {name: w for name, w in weights.items() if ".attention." not in name}
    if added := network.config.n_bins - pretrained.config.n_bins:
        pieces, coarse = network.embedding.pieces, pretrained.embedding.pieces
        edges = bin_edges(train.numbers_to_bin(network), added - 1)
        pieces.refine(coarse, edges)
        weights |= pieces.state_dict(prefix="embedding.pieces.")
    network.load_state_dict(weights, strict=False)


def plain(value: Any) -> Any:
    """Lists, tuples and arrays of the same items, made equal."""
    return [*map(plain, value)] if pd.api.types.is_list_like(value) else value


def check_same_columns(table: Table, source: Any) -> None:
    known, what = source.schema_.names, type(source).__name__
    names = list(range(table.shape[1]))
    if source.schema_.named and isinstance(table, pd.DataFrame):
        names = table.columns.tolist()
    else:
        known = list(range(len(known)))
    if strangers := set(names) ^ set(known):
        raise ValueError(
            f"The {what} was fitted on other columns: only one of the tables has "
            f"{sorted(strangers, key=str)[:10]}. Fit both on the same columns."
        )
    if names != known:
        raise ValueError(
            f"The {what} was fitted on these columns in another order. Pass "
            "X[model.schema_.names], with that model."
        )


def warn_of_new_categories(rows: Rows, schema: Schema) -> None:
    unknown = (rows.cells[rows.sample(2000)] == 0).float().mean(dim=0).tolist()
    inputs = zip(schema.sources, schema.cardinalities, unknown, strict=True)
    if names := [schema.names[at] for at, codes, share in inputs if codes and share > 0.1]:
        warnings.warn(
            f"In {names}, over a tenth of the cells are categories that the first fit "
            "never saw, and all of those are read as one. Start afresh to tell them apart.",
            stacklevel=4,
        )
