"""Install the committed code as a user would, away from the checkout, and use it.

From a wheel: the bare package trains and reports with no Jupyter; with ``[book]`` it lays
out the course and builds it. From a git URL: the same. For Linux and macOS.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
NO_JUPYTER = """
from importlib.util import find_spec
assert not any(map(find_spec, ["IPython", "jupyter_core", "matplotlib"]))
"""
TRAIN = """
import sys, tabnet_edu
from tabnet_edu import TabNetClassifier, datasets, load
assert tabnet_edu.__file__.startswith(sys.prefix), tabnet_edu.__file__
adult = datasets.load_adult()
TabNetClassifier(random_state=0, verbose=False).fit(adult.X_train, adult.y_train).save("m")
model = load("m")
accuracy = model.score(adult.X_test, adult.y_test)
assert accuracy > 0.86, accuracy
model.report(adult.X_train, adult.y_train, adult.X_test, adult.y_test, refits=0)
print(f"Adult: {accuracy:.1%}")
"""


class Visitor:
    """A new folder with a new virtual environment."""

    def __init__(self, folder: Path, constraints: Path) -> None:
        folder.mkdir()
        self.folder, self.constraints = folder, constraints
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)

    def run(self, program: str, *arguments: str | Path) -> None:
        scripts = self.folder / "venv/bin"
        environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
        environment["PATH"] = f"{scripts}{os.pathsep}{environment['PATH']}"
        command = [scripts / program, *arguments]
        subprocess.run(command, cwd=self.folder, env=environment, check=True)

    def install(self, requirement: str) -> None:
        quick = ("--quiet", "--no-compile", "--disable-pip-version-check")
        self.run("pip", "install", *quick, "--constraint", self.constraints, requirement)

    def take_the_course(self) -> None:
        self.run("tabnet-edu", "course", "course")
        self.run("tabnet-edu", "progress", "course")
        self.run("jupyter", "lab", "--version")
        start = time.perf_counter()
        self.run("jupyter-book", "build", "-q", "-W", "-n", "--keep-going", "course")
        for page in ("index", "slides", "book/reproducing/10_real_data"):
            assert (self.folder / f"course/_build/html/{page}.html").is_file(), page
        print(f"The course built from nothing in {time.perf_counter() - start:.0f} s.")


def from_wheel(visitor: Visitor, url: str) -> None:
    visitor.run("pip", "wheel", "--quiet", "--no-deps", url)
    (wheel,) = visitor.folder.glob("*.whl")
    visitor.install(str(wheel))
    visitor.run("python", "-c", NO_JUPYTER + TRAIN)
    visitor.install(f"{wheel}[book]")


def from_git(visitor: Visitor, url: str) -> None:
    visitor.install(f"tabnet-edu[book] @ {url}")
    visitor.run("python", "-c", TRAIN)


def main() -> None:
    routes = {"wheel": from_wheel, "git": from_git}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=routes)
    only = parser.parse_args().only
    pins = re.findall(r"^\S+==\S+", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    for name in [only] if only else routes:
        with tempfile.TemporaryDirectory() as scratch:
            constraints = Path(scratch) / "constraints.txt"
            constraints.write_text("\n".join(pins))
            visitor = Visitor(Path(scratch) / name, constraints)
            # An older pip refuses a URL with no host.
            routes[name](visitor, ROOT.as_uri().replace("file://", "git+file://localhost"))
            visitor.take_the_course()
        print(f"The install from {name} works.", flush=True)


if __name__ == "__main__":
    main()
