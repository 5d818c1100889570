import re
import shutil
import socket
from contextlib import ExitStack
from hashlib import sha256

import pytest

from tenday.hosting import heads
from tenday.hosting.bodies import MB
from tenday.hosting.environment import THREADS
from tests.hosting.conftest import PROBES
from tests.server import Server


@pytest.fixture(scope="module")
def site(seeded, tmp_path_factory):
    folder = shutil.copytree(seeded.data_dir, tmp_path_factory.mktemp("requests") / "data")
    with Server(folder, env=PROBES) as running:
        yield running


@pytest.fixture
def client(site, visitor):
    return visitor(site.url)


def begin(site, request):
    connection = socket.create_connection(("127.0.0.1", site.port), timeout=30)
    connection.sendall(request.encode())
    return connection


def post_head(path, length):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"


def test_pages_are_compressed_locked_down_and_never_stored(client):
    headers = client.get("/accounts/login/").headers
    assert headers["Content-Encoding"] == "gzip"
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "same-origin"
    assert client.get("/probe/echo/").headers["Cache-Control"] == "private, no-store"


def test_static_files_are_compressed_and_kept_for_good(client):
    script = re.search(r'src="(/static/[^"]+\.js)"', client.get("/accounts/login/").text)[1]
    headers = client.get(script).headers
    assert "immutable" in headers["Cache-Control"]
    assert headers["Content-Encoding"] == "br"


def test_an_unknown_name_is_explained_but_may_check_health(client):
    stranger = {"Host": "elsewhere.example"}
    refused = client.get("/accounts/login/", headers=stranger)
    assert (refused.status_code, "TENDAY_URL" in refused.text) == (400, True)
    assert client.get("/healthz", headers=stranger).text == "ok\n"


def test_forwarded_headers_are_ignored_with_no_proxy_configured(client):
    seen = client.get("/probe/echo/", headers={"X-Forwarded-For": "192.0.2.9", "X-Forwarded-Proto": "https"})
    assert (seen.json()["address"], seen.json()["secure"]) == ("127.0.0.1", False)


@pytest.mark.parametrize(
    ("path", "size"), [("echo", MB), ("world/import", 20 * MB), ("campaigns/import", 25 * MB)]
)
def test_a_chunked_body_within_the_limit_arrives_whole(client, path, size):
    body = bytes(range(256)) * (size // 256)
    seen = client.post(f"/probe/{path}/", content=iter([body[:1000], body[1000:]])).json()
    assert seen["digest"] == sha256(body).hexdigest()


@pytest.mark.parametrize(
    ("path", "limit"),
    [("echo", 1), ("world/import", 20), ("characters/import", 5), ("campaigns/import", 200)],
)
def test_a_body_declared_too_large_is_refused_before_it_is_sent(site, path, limit):
    with begin(site, post_head(f"/probe/{path}/", (limit + 1) * MB)) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_headers_that_never_end_are_refused(site):
    with begin(site, f"GET / HTTP/1.1\r\nCookie: {'x' * heads.MOST_BYTES}") as connection:
        assert connection.recv(1000).endswith(b"headers are too large.")


def test_a_body_that_grows_too_large_is_refused_with_the_limit(client):
    refused = client.post("/probe/echo/", content=iter([b"x" * MB] * 3))
    assert refused.status_code == 413
    assert refused.text == "That is too large: this page takes up to 1 MB. Nothing was saved.\n"


@pytest.mark.parametrize(
    "stalled", [post_head("/probe/echo/", 100), "GET /probe/download/ HTTP/1.1\r\nHost: localhost\r\n\r\n"]
)
def test_stalled_uploads_and_downloads_hold_up_nobody(site, client, stalled):
    with ExitStack() as connections:
        for _ in range(THREADS + 1):
            connections.enter_context(begin(site, stalled))
        assert client.get("/healthz").status_code == 200


def test_a_long_download_arrives_whole(client):
    expected = b"".join(bytes([number]) * 100_000 for number in range(100))
    assert client.get("/probe/download/", headers={"Accept-Encoding": "identity"}).content == expected


def test_errors_are_logged_without_tokens_or_passwords(site, client):
    assert client.get("/probe/join/t0ken/").status_code == 500
    assert client.post("/accounts/reset/t0ken/", data={"password": "hunter2"}).status_code in (403, 404)
    assert "RuntimeError: Could not serve /probe/join/[hidden]/" in site.log
    assert "t0ken" not in site.log
    assert "hunter2" not in site.log
