"""What a browser does, without the browser."""

import subprocess
import sys
import time
from contextlib import contextmanager

from tests.server import PATIENCE, ROOT

PASSWORD = "a long walk to Waterdeep"


def in_django(site, code):
    """Run Python on a site's database, and return what it prints."""
    command = [sys.executable, "manage.py", "shell", "--verbosity=0", "--command", code]
    done = subprocess.run(
        command, env=site.env, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def sign_in(client, name="Mira", password=PASSWORD, origin=None):
    client.get("/accounts/login/")
    form = {"username": name, "password": password, "csrfmiddlewaretoken": client.cookies["csrftoken"]}
    origin = origin or str(client.base_url).rstrip("/")
    return client.post("/accounts/login/", data=form, headers={"Origin": origin})


def _messages(response):
    # Pings keep the client's own timeout from ever firing.
    deadline = time.monotonic() + PATIENCE
    for line in response.iter_lines():
        if time.monotonic() > deadline:
            raise TimeoutError("The stream is still open, and the awaited message has not come.")
        if line.startswith("data:") and line != "data: ping":
            yield line


@contextmanager
def following(client, campaign_id=1):
    """The messages of a campaign's stream, after the one that greets every connection."""
    with client.stream("GET", f"/c/{campaign_id}/stream/") as response:
        assert response.headers["Content-Type"] == "text/event-stream"
        messages = _messages(response)
        assert next(messages) == "data: changed"
        yield messages


def refusal(done):
    """The one line with which a command refused."""
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line
