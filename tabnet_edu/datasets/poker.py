"""Poker hands, dealt at random and ranked by the rules."""

import numpy as np
import pandas as pd

COLUMNS = [f"{part}_{card}" for card in range(1, 6) for part in ("suit", "rank")]
HANDS = (
    "nothing",
    "one pair",
    "two pairs",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "royal flush",
)
# Of the ten pairs of cards in a hand, how many have the same rank.
HAND_BY_MATCHES = {
    1: "one pair",
    2: "two pairs",
    3: "three of a kind",
    4: "full house",
    6: "four of a kind",
}


def deal_poker(n_hands: int, seed: int = 0) -> tuple[pd.DataFrame, pd.Series]:
    """Five cards, in the order dealt. Suits are 1 to 4, and ranks 1 (ace) to 13."""
    decks = np.tile(np.arange(52, dtype=np.int8), (n_hands, 1))
    cards = np.random.default_rng(seed).permuted(decks, axis=1)[:, :5].astype(np.int64)
    cells = np.stack([cards // 13 + 1, cards % 13 + 1], axis=2).reshape(n_hands, 10)
    X = pd.DataFrame(cells, columns=COLUMNS)
    return X, rank_hands(X)


def rank_hands(X: pd.DataFrame) -> pd.Series:
    cells = X[COLUMNS].to_numpy()
    suits, ranks = cells[:, 0::2], np.sort(cells[:, 1::2], axis=1)
    matches = ((ranks[:, :, None] == ranks[:, None, :]).sum(axis=(1, 2)) - 5) // 2
    flush = (suits == suits[:, :1]).all(axis=1)
    ace_high = (ranks == [1, 10, 11, 12, 13]).all(axis=1)
    straight = ace_high | ((matches == 0) & (ranks[:, 4] - ranks[:, 0] == 4))
    rules = {  # the first that holds names the hand
        "royal flush": flush & ace_high,
        "straight flush": flush & straight,
        "flush": flush,
        "straight": straight,
    } | {hand: matches == count for count, hand in HAND_BY_MATCHES.items()}
    codes = np.select(list(rules.values()), [HANDS.index(hand) for hand in rules], 0)
    return pd.Series(np.array(HANDS, dtype=object)[codes], X.index, name="hand")
