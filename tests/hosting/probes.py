"""The real URLs, plus a few views that show what the server handed to Django."""

import hashlib

from django.db import transaction
from django.http import HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt

from campaign import live


@csrf_exempt
def echo(request):
    seen = {"address": request.META["REMOTE_ADDR"], "secure": request.is_secure()}
    return JsonResponse(seen | {"digest": hashlib.sha256(request.read()).hexdigest()})


@transaction.atomic
def announce(request, campaign_id):
    live.announce(campaign_id, reauthorise="reauthorise" in request.GET)
    transaction.set_rollback("roll-back" in request.GET)
    return HttpResponse()


def download(request):
    return StreamingHttpResponse(bytes([number]) * 100_000 for number in range(100))


def crash(request, token):
    raise RuntimeError(f"Could not serve {request.path}")


urlpatterns = [
    path("probe/echo/", echo),
    path("probe/campaigns/import/", echo),
    path("probe/characters/import/", echo),
    path("probe/world/import/", echo),
    path("probe/announce/<int:campaign_id>/", announce),
    path("probe/download/", download),
    path("probe/join/<token>/", crash),
    path("", include("tenday.urls")),
]
