"""The application that `tenday serve` runs."""

import gc
import os
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from tenday.hosting.gateway import Gateway
from tenday.hosting.protocol import Receive, Scope, Send

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tenday.settings")

site: Any = Gateway(get_wsgi_application())
if settings.TRUSTED_PROXIES:
    site = ProxyHeadersMiddleware(site, trusted_hosts=settings.TRUSTED_PROXIES)

# Load every view now, not during the first visit, and spare the collector from ever walking them.
import_module(settings.ROOT_URLCONF)
gc.collect()  # Or what migrating left behind would be kept for good.
gc.freeze()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if settings.HTTPS:
        # Tenday speaks no TLS itself, so an https address means that a proxy has already done so.
        scope["scheme"] = "https"
    await site(scope, receive, send)
