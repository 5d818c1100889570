"""Sign-ins that last between game nights, renewed by use."""

import time
from typing import Any

from django.contrib.sessions.backends import db
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from tenday.middleware import Handler

SAVED_AT = "saved_at"
DAY = 24 * 60 * 60


class SessionStore(db.SessionStore):
    """Notes when it was last saved."""

    def encode(self, session_dict: dict[str, Any]) -> str:
        return super().encode(session_dict | {SAVED_AT: int(time.time())})


def renew_daily(get_response: Handler) -> Handler:
    """Saving the sign-in on every request would double the cost of a small view."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.session.accessed:
            now = time.time()
            if now - request.session.get(SAVED_AT, now) > DAY:
                request.session.modified = True
        return response

    return middleware
