"""This computer's addresses, read from its own interfaces with no outside connection."""

import errno
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

import ifaddr
from django.core.management import CommandError

EVERY_INTERFACE = ("0.0.0.0", "::")
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "vmware", "hyper-v")
HOME_NETWORKS = IPv4Network("192.168.0.0/16")
OPEN_FILES_WANTED = 10_240


def lan_addresses() -> list[str]:
    """The addresses that a phone might reach, the likeliest first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS)
        for address in [IPv4Address(entry.ip) for entry in adapter.ips if entry.is_IPv4]:
            if not (address.is_loopback or address.is_link_local):
                found.append((virtual, address not in HOME_NETWORKS, not address.is_private, address))
    return [str(address) for *_, address in sorted(found)]


def own_names() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [name, f"{name}.local"]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is taken, perhaps by another Tenday. Stop that, or choose another with --port."
            ) from error
        raise CommandError(f"Tenday cannot listen on {host}, port {port}: {error.strerror}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_many_connections() -> None:
    """Each open page holds a socket, and some systems allow a process only 256 until it asks."""
    with suppress(ImportError):  # Windows has no such limit.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES_WANTED if hard == resource.RLIM_INFINITY else min(OPEN_FILES_WANTED, hard)
        if 0 < soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
