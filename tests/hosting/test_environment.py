import logging

import pytest
from django.core.exceptions import ImproperlyConfigured

from tenday.hosting import environment
from tenday.hosting.logs import DiscreetFormatter


@pytest.mark.parametrize(
    ("typed", "origin", "host"),
    [
        (" HTTPS://Tenday.Example.org/ ", "https://tenday.example.org", "tenday.example.org"),
        ("https://tenday.example.org:443", "https://tenday.example.org", "tenday.example.org"),
        ("http://192.168.1.20:8080", "http://192.168.1.20:8080", "192.168.1.20"),
        ("http://[fd00::1]:8000", "http://[fd00::1]:8000", "[fd00::1]"),
        ("https://würfel.example", "https://xn--wrfel-kva.example", "xn--wrfel-kva.example"),
    ],
)
def test_the_public_address_is_read_as_a_browser_sends_it(monkeypatch, typed, origin, host):
    monkeypatch.setenv("TENDAY_URL", typed)
    assert environment.public_url() == origin
    assert environment.allowed_hosts() == [host, "localhost", "127.0.0.1", "[::1]"]


@pytest.mark.parametrize(
    "typed", ["example.org", "ftp://example.org", "https://example.org/tenday", "https://", "http://a:port"]
)
def test_a_public_address_that_cannot_work_is_refused(monkeypatch, typed):
    monkeypatch.setenv("TENDAY_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="TENDAY_URL must be"):
        environment.public_url()


@pytest.mark.parametrize("typed", ["*", "localhost", "127.0.0.1, nginx"])
def test_a_proxy_must_be_named_by_address(monkeypatch, typed):
    monkeypatch.setenv("TENDAY_PROXY", typed)
    with pytest.raises(ImproperlyConfigured, match="TENDAY_PROXY must list"):
        environment.proxies()


@pytest.mark.parametrize(
    "typed",
    ["mysql://me:hunter2@db/x", "postgres://me:hunter2/x@db/x", "postgres://me:hunter2@db", "hunter2"],
)
def test_a_wrong_database_address_is_refused_without_being_quoted(monkeypatch, tmp_path, typed):
    monkeypatch.setenv("DATABASE_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL must look like") as refused:
        environment.database(tmp_path)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    "path",
    ["/join/s3-c_ret/", "/accounts/setup/s3-c_ret/", "/accounts/reset/s3-c_ret", "?next=%2Fjoin%2Fs3-c_ret"],
)
def test_the_secret_part_of_a_link_is_kept_out_of_the_log(path):
    line = DiscreetFormatter().format(logging.makeLogRecord({"msg": "Forbidden: %s", "args": (path,)}))
    assert "c_ret" not in line
    assert "[hidden]" in line
