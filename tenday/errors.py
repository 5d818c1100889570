"""Tenday's own error pages. An htmx request gets the same words as plain text, which the page shows."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import Gone


def _explain(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    return render(request, "errors/page.html", {"title": title, "message": message}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The request was too large or malformed, or this server does not answer to that address."
    return _explain(request, 400, "Tenday could not read that", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _explain(request, 403, "Not yours to do", str(exception) or "Your account may not do that.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.headers.get("HX-Request") and not request.user.is_authenticated:
        return HttpResponse(status=401)
    message = "Nothing was changed. Go back, reload the page and try again. Tenday needs cookies."
    return _explain(request, 403, "That form has expired", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "There is nothing at that address. It may have been removed, or belong to another group."
    return _explain(request, 404, "Not found", str(exception) if isinstance(exception, Gone) else message)


def server_error(request: HttpRequest) -> HttpResponse:
    message = "Tenday ran into a fault. Try again in a moment; if it goes on, tell whoever hosts it."
    # A bare request keeps the page from asking the database, which may be the fault.
    bare = HttpRequest()
    bare.META["HTTP_HX_REQUEST"] = request.headers.get("HX-Request", "")
    return _explain(bare, 500, "Something went wrong", message)
