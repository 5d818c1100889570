"""Reading the host's settings from environment variables. A wrong one is refused with its fix."""

import os
import warnings
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

THREADS = 8
DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def listed(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def public_url() -> str:
    """TENDAY_URL as a browser writes its origin: lower case, with no default port or closing slash."""
    text = os.environ.get("TENDAY_URL", "").strip().rstrip("/").lower()
    if not text:
        return ""
    scheme, _, host = text.partition("://")
    try:
        if scheme in DEFAULT_PORTS and host and not set(host) & set("/?#@ ") and urlsplit(text).port != 0:
            return f"{scheme}://{host.removesuffix(DEFAULT_PORTS[scheme]).encode('idna').decode()}"
    except ValueError:
        pass
    raise ImproperlyConfigured(
        "TENDAY_URL must be an address such as https://tenday.example.org, with no path after the name."
    )


def as_host(name: str) -> str:
    """A name or an IP address as it stands in a URL."""
    return f"[{name}]" if ":" in name else name


def allowed_hosts() -> list[str]:
    names = [urlsplit(public_url()).hostname, "localhost", "127.0.0.1", "::1"]
    return [as_host(name) for name in names + listed("TENDAY_ALLOWED_HOSTS") if name]


def proxies() -> list[str]:
    addresses = listed("TENDAY_PROXY")
    for address in addresses:
        try:
            ip_network(address)
        except ValueError:
            raise ImproperlyConfigured(
                f"TENDAY_PROXY must list addresses such as 127.0.0.1 or 172.16.0.0/12, not “{address}”."
            ) from None
    return addresses


def sqlite(path: Path | str) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite ignores row locks, so each transaction takes the write lock as it begins.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Each thread has a cache that any other's write empties, so a small one does as well.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-400",
        },
    }


def database(data_dir: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return sqlite(data_dir / "tenday.sqlite3")
    config = _parse_database_url(url)
    if config["ENGINE"].endswith("sqlite3"):
        return sqlite(config["NAME"])
    pool = {"min_size": 1, "max_size": THREADS + 2, "timeout": 10, "reconnect_timeout": 5}
    options = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool}
    return config | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def _parse_database_url(url: str) -> dict[str, Any]:
    # The library's own complaints quote the address, password included.
    try:
        with warnings.catch_warnings(action="ignore"):
            config: dict[str, Any] = Env.db_url_config(url)
    except ValueError:
        config = {}
    supported = config.get("ENGINE", "").endswith(("postgresql", "sqlite3"))
    if not supported or config["NAME"] in ("", ":memory:"):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME. "
            "In the password, write / as %2F, # as %23 and ? as %3F."
        )
    return config
