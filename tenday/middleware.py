"""What every request passes through, besides Django's own middleware."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
UNKNOWN_ADDRESS = (
    "Tenday is not set up to answer at this address. "
    "If you are its host, set TENDAY_URL to the address, or start it with --lan."
)


def front_door(get_response: Handler) -> Handler:
    """Answers health checks under any name, and explains a name that the host has not set up."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path == "/healthz":
            return _health()
        try:
            request.get_host()
        except DisallowedHost:
            return _plain(UNKNOWN_ADDRESS, 400)
        return get_response(request)

    return middleware


def protect_pages(get_response: Handler) -> Handler:
    """A page runs only Tenday's own files, and no cache keeps it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def _health() -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return _plain("The database does not answer.", 503)
    return _plain("ok", 200)


def _plain(text: str, status: int) -> HttpResponse:
    headers = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
    return HttpResponse(f"{text}\n", status=status, headers=headers)
