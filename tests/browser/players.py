"""Browsers that are signed in, and that fail the test on any script error or blocked resource."""

from django.conf import settings
from playwright.sync_api import expect

from tests.cast import client_for

DESKTOP = {"viewport": {"width": 1360, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The page drops a repeat of the same form within half a second.
PAST_THE_REPEAT_GUARD = 520

expect.set_options(timeout=15_000)


def watch(page):
    """Collects in `page.faults` what should never happen. A refused or failed request is not among it."""
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(str(error)))

    def hear(message):
        expected = ("Failed to load resource", "Response Status Error", "htmx:")
        if message.type == "error" and not message.text.startswith(expected):
            page.faults.append(message.text)

    page.on("console", hear)
    return page


def browser_for(new_context, server, person=None, device=DESKTOP, **options):
    """A page of its own for a member, a user, or nobody. Its addresses are relative to the server."""
    context = new_context(base_url=server.url, **device | options)
    if person:
        session = client_for(person).cookies[settings.SESSION_COOKIE_NAME]
        context.add_cookies([{"name": session.key, "value": session.value, "url": server.url}])
    return watch(context.new_page())


def visit(page, url):
    """Open a campaign's page, and wait until it is live."""
    page.goto(url)
    expect(page.locator("html")).to_have_attribute("data-connection", "live")
    return page


def dialog(page):
    return page.get_by_role("dialog")


def press(scope, name):
    """Click the button or link with exactly this name."""
    scope.get_by_role("button", name=name, exact=True).or_(
        scope.get_by_role("link", name=name, exact=True)
    ).first.click()
