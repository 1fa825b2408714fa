import pytest
import torch
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def seeded_torch():
    torch.manual_seed(0)


@pytest.fixture(autouse=True)
def away_from_the_readers_files(tmp_path, monkeypatch):
    """A solved exercise is noted in the course around the working folder."""
    monkeypatch.chdir(tmp_path)
