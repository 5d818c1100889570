"""Tenday behind a real nginx, configured as docs/hosting.md says."""

import os
import re
import shutil
import socket
import ssl
import subprocess

import httpx
import pytest

from tests.hosting.visits import following, sign_in
from tests.server import ROOT, free_port, wait_until

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
ANOTHER_PLAYER = "127.0.0.2"


def documented_config(folder, port, site):
    config = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
    for documented, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "/etc/letsencrypt/live/tenday.example.org": str(folder),
        "/var/log/nginx": str(folder),
        "http://127.0.0.1:8000": site.url,
    }.items():
        assert documented in config
        config = config.replace(documented, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    return f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {scratch}\n{config} }}"


def make_certificate(folder):
    request = "req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *request.split(), *files.split()], cwd=folder, capture_output=True, check=True)
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def through_nginx(new_site, visitor, tmp_path):
    """Makes visitors, each coming from an address of the test's choice."""
    if not NGINX and os.environ.get("CI") != "true":
        pytest.skip("nginx is not installed")
    port = free_port()
    url = f"https://127.0.0.1:{port}"
    site = new_site(TENDAY_URL=url, TENDAY_PROXY="127.0.0.1").start()
    trust = make_certificate(tmp_path)
    (tmp_path / "nginx.conf").write_text(documented_config(tmp_path, port, site))
    with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_until(lambda: is_listening(port) or nginx.poll() is not None, "nginx listens")
            yield lambda address: visitor(url, transport=httpx.HTTPTransport(trust, local_address=address))
        finally:
            nginx.terminate()


def test_signing_in_and_live_updates_work_over_https(through_nginx):
    client = through_nginx("127.0.0.1")
    assert sign_in(client, origin="https://elsewhere.example").status_code == 403
    signed_in = sign_in(client)
    assert signed_in.status_code == 302
    assert all(cookie.secure for cookie in client.cookies.jar)
    assert signed_in.headers["Strict-Transport-Security"] == "max-age=31536000"
    with following(client) as messages:
        client.get("/probe/announce/1/")
        assert next(messages) == "data: changed"


def test_wrong_passwords_lock_out_only_the_address_that_sent_them(through_nginx):
    forgetful = through_nginx(ANOTHER_PLAYER)
    seen = forgetful.get("/probe/echo/", headers={"X-Forwarded-For": "192.0.2.9"}).json()
    assert seen["address"] == ANOTHER_PLAYER

    tries = [sign_in(forgetful, name, "wrong").status_code for name in ["Mira", "MIRA"] * 5]
    assert tries == [200] * 9 + [429]
    assert sign_in(forgetful).status_code == 429
    assert sign_in(through_nginx("127.0.0.1")).status_code == 302


def test_an_https_address_needs_no_other_setting(new_site, visitor):
    site = new_site(TENDAY_URL="https://tenday.example.org").start()
    page = visitor(site.url).get("/accounts/login/", headers={"Host": "tenday.example.org"})
    assert page.status_code == 200
    assert "Secure" in page.headers["Set-Cookie"]
    assert "Set TENDAY_PROXY" in site.log
