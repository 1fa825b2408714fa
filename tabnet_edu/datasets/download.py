"""The paper's data files: found in a folder, or downloaded once, and always checksummed."""

import gzip
import hashlib
import os
import shutil
import tempfile
import zlib
from dataclasses import dataclass
from http.client import HTTPException
from os import PathLike
from pathlib import Path
from urllib.request import urlopen

from platformdirs import user_cache_path
from tqdm.auto import tqdm

DATA_FOLDER_VARIABLE = "TABNET_EDU_DATA"

Folder = str | PathLike[str] | None


@dataclass(frozen=True)
class DataFile:
    """With ``hash_unpacked``, the checksum is that of a gzip file's content."""

    url: str
    sha256: str
    hash_unpacked: bool = False

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    def matches(self, path: Path) -> bool:
        with gzip.open(path) if self.hash_unpacked else path.open("rb") as stream:
            try:
                return hashlib.file_digest(stream, "sha256").hexdigest() == self.sha256
            except (gzip.BadGzipFile, EOFError, zlib.error):
                return False


def fetch(file: DataFile, folder: Folder = None) -> Path:
    """The path of a checked copy, downloaded if there is none yet.

    The folder is ``folder``, or else ``$TABNET_EDU_DATA/paper``, or else the user's cache.
    """
    path = data_folder(folder) / file.name
    if not path.exists():
        download(file, path)
    elif not file.matches(path):
        raise ValueError(
            f"{path} is not the published file: its checksum differs. Delete it to have "
            f"it downloaded, or replace it with {file.url}."
        )
    return path


def data_folder(folder: Folder) -> Path:
    if folder is not None:
        return Path(folder).expanduser()
    if named := os.environ.get(DATA_FOLDER_VARIABLE):
        return Path(named).expanduser() / "paper"
    return user_cache_path("tabnet-edu")


def download(file: DataFile, path: Path) -> None:
    """Nothing appears at ``path`` until the whole file has come and has been checked."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch) / file.name
            with (
                urlopen(file.url, timeout=30) as reply,
                draft.open("wb") as out,
                tqdm.wrapattr(reply, "read", reply.length, desc=file.name) as counted,
            ):
                shutil.copyfileobj(counted, out)
            if not file.matches(draft):
                raise ValueError(
                    f"What came from {file.url} is not the published file: its checksum "
                    f"differs. Try again, or save a true copy as {path}."
                )
            draft.replace(path)
    except (OSError, HTTPException) as error:
        raise FileNotFoundError(
            f"Could not download {file.name} ({error}). Save {file.url} as {path}, and "
            "run this again."
        ) from error
