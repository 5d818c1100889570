import os
from unittest import mock

import ifaddr
import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from tenday.hosting import network
from tenday.management.commands import serve
from tests.hosting.visits import PASSWORD

INTERFACES = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlan0": "192.168.1.20"}


def plug_in(monkeypatch, interfaces):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.fixture
def serve_lan(monkeypatch, settings, transactional_db):
    """Runs `serve --lan` up to the point of serving, on a socket that is really on loopback."""
    listen = network.listen
    monkeypatch.setattr(network, "listen", lambda host, port: listen("127.0.0.1", 0))
    for module, name in [(serve, "_serve"), (serve.copies, "start_chores"), (serve, "startup")]:
        monkeypatch.setattr(module, name, mock.MagicMock())
    settings.ALLOWED_HOSTS, settings.PUBLIC_URL = [], ""
    with mock.patch.dict(os.environ):
        yield lambda: call_command("serve", "--lan")


def test_the_home_network_comes_before_tunnels_and_containers(monkeypatch):
    plug_in(monkeypatch, INTERFACES | {"eth0": "169.254.3.4"})
    assert network.lan_addresses() == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]


def test_a_phone_signs_in_at_the_printed_address(monkeypatch, serve_lan, settings, capsys, django_user_model):
    user = django_user_model(username="Mira")
    user.set_password(PASSWORD)
    user.save()
    plug_in(monkeypatch, INTERFACES)
    serve_lan()

    printed = capsys.readouterr().out
    assert settings.PUBLIC_URL.startswith("http://192.168.1.20:")
    assert f"running at {settings.PUBLIC_URL}/" in printed
    assert "█" in printed
    address = {"Host": settings.PUBLIC_URL.removeprefix("http://"), "Origin": settings.PUBLIC_URL}
    phone = Client(enforce_csrf_checks=True, headers=address)
    token = phone.get("/accounts/login/").cookies["csrftoken"].value
    form = {"username": "Mira", "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert phone.post("/accounts/login/", form).status_code == 302


def test_with_no_network_the_host_is_told_so(monkeypatch, serve_lan):
    plug_in(monkeypatch, {"lo": "127.0.0.1"})
    with pytest.raises(CommandError, match="on no network"):
        serve_lan()
