"""The paper's experiments: run them, and read what they gave."""

from tabnet_edu.reproduce import published
from tabnet_edu.reproduce.experiments import EXPERIMENTS
from tabnet_edu.reproduce.result_files import results, summary
from tabnet_edu.reproduce.runner import run

__all__ = ["EXPERIMENTS", "published", "results", "run", "summary"]
