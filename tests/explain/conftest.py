import numpy as np
import pandas as pd
import pytest

from tabnet_edu import TabNetClassifier


@pytest.fixture(scope="session")
def rows():
    """Training and held-out rows. The label needs ``strong``, and ``weak`` a little."""
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.normal(size=(2600, 4)), columns=["n1", "strong", "n2", "weak"])
    X = X.assign(colour=random.choice(["vermilion", "teal", None], len(X)), constant=1)
    X.index = [f"patient-{number}" for number in range(len(X))]
    score = 2 * X.strong + X.weak + random.normal(size=len(X)) / 2
    y = (score > 0).map({True: "yes", False: "no"})
    return X[:2000], y[:2000], X[2000:], y[2000:]


@pytest.fixture(scope="session")
def model(rows):
    return TabNetClassifier(lambda_sparse=0.05, random_state=0, verbose=False).fit(
        *rows[:2]
    )
