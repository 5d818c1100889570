"""Links that are passed from one person to another."""

from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from markupsafe import Markup


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def local_only(self) -> bool:
        """Whether the address means "this computer" to whoever opens it."""
        name = urlsplit(self.url).hostname or ""
        try:
            address = ip_address(name)
        except ValueError:
            return name.rstrip(".").rpartition(".")[2] == "localhost"
        return address.is_loopback or address.is_unspecified

    @property
    def qr(self) -> Markup:
        return _qr(self.url)


def to_share(request: HttpRequest, path: str) -> Link:
    return Link(f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path))


@lru_cache(maxsize=256)
def _qr(url: str) -> Markup:
    """Black on white whatever the page's colours, since many cameras cannot read the reverse."""
    return Markup(segno.make_qr(url).svg_inline(dark="#000", light="#fff", omitsize=True))
