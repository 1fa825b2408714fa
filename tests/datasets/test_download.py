"""Downloads, against a server of our own."""

import gzip
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tabnet_edu.datasets import download
from tabnet_edu.datasets.download import DataFile, fetch

CONTENT = b"1,2,3\n" * 1000
SHA256 = hashlib.sha256(CONTENT).hexdigest()
REPLIES = {
    "/table.csv": CONTENT,
    "/table.csv.gz": gzip.compress(CONTENT),
    "/login.csv.gz": b"<html>Please sign in</html>",
    "/cut.csv": CONTENT[:100],
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.path not in REPLIES:
            return self.send_error(404)
        self.send_response(200)
        self.end_headers()
        return self.wfile.write(REPLIES[self.path])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        server.file = lambda name: DataFile(
            f"http://127.0.0.1:{server.server_port}/{name}", SHA256, name.endswith(".gz")
        )
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("name", ["table.csv", "table.csv.gz"])
def test_a_file_is_downloaded_once(server, tmp_path, name):
    paths = [fetch(server.file(name), tmp_path / "new") for _ in range(2)]
    assert paths == [tmp_path / "new" / name] * 2
    assert paths[0].read_bytes() == REPLIES[f"/{name}"]
    assert server.requests == [f"/{name}"]


def test_the_folder_is_the_variables_or_else_the_cache(server, tmp_path, monkeypatch):
    monkeypatch.setattr(download, "user_cache_path", lambda name: tmp_path / name)
    monkeypatch.delenv("TABNET_EDU_DATA", raising=False)
    assert fetch(server.file("table.csv")) == tmp_path / "tabnet-edu/table.csv"
    monkeypatch.setenv("TABNET_EDU_DATA", str(tmp_path))
    assert fetch(server.file("table.csv")) == tmp_path / "paper/table.csv"


@pytest.mark.parametrize("name", ["cut.csv", "login.csv.gz"])
def test_a_wrong_download_leaves_nothing(server, tmp_path, name):
    with pytest.raises(ValueError, match="checksum"):
        fetch(server.file(name), tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_wrong_file_of_the_users_is_refused_and_kept(server, tmp_path):
    (tmp_path / "table.csv").write_text("mine")
    with pytest.raises(ValueError, match="checksum"):
        fetch(server.file("table.csv"), tmp_path)
    assert (tmp_path / "table.csv").read_text() == "mine"


@pytest.mark.parametrize("offline", [True, False])
def test_a_failure_says_which_file_to_put_where(server, tmp_path, offline):
    file = server.file("absent.csv")
    if offline:
        server.shutdown()
        server.server_close()
    with pytest.raises(FileNotFoundError) as caught:
        fetch(file, tmp_path)
    assert f"Save {file.url} as {tmp_path / 'absent.csv'}" in str(caught.value)
