"""Every page, in light and dark, on a small phone: accessible, within the screen, and asking nobody else."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.test import Client
from django.urls import resolve

from campaign.models import Campaign, User
from characters.models import Character
from tenday.demo import d10, d20
from tests.browser.players import PHONE, WCAG, browser_for
from tests.cast import Cast, account, client_for
from tests.permissions.rows import HOST, OK, address
from tests.permissions.table import TABLES

WCAG_22_AA = {"runOnly": WCAG}
COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}
AXE = """async options => (await axe.run({ ...options, resultTypes: ["violations"] })).violations.map(
  ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`
)"""
OVERLONG = "Bartholomew-" + "W" * 68


class Inspector:
    def __init__(self, new_context, server, person):
        self.client = client_for(person) if person else Client()
        self.page = browser_for(new_context, server, person, PHONE, reduced_motion="reduce")
        self.page.add_init_script(AXE_SCRIPT)
        self.page.on("request", self._note_request)
        self.origin = server.url

    def _note_request(self, request):
        if not request.url.startswith((self.origin, "data:")):
            self.page.faults.append(f"A request to {request.url}")

    def is_a_page(self, url):
        response = self.client.get(url)
        return response.status_code == 200 and response.getvalue().lstrip().startswith(b"<!DOCTYPE")

    def faults_of(self, url):
        page = self.page
        page.emulate_media(color_scheme="light")
        page.goto(url)
        page.evaluate("document.querySelectorAll('details:not(.menu)').forEach(each => each.open = true)")
        faults = page.evaluate(AXE, WCAG_22_AA)
        page.emulate_media(color_scheme="dark")
        faults += page.evaluate(AXE, COLOURS)
        if (width := page.evaluate("document.documentElement.scrollWidth")) > PHONE["viewport"]["width"]:
            faults.append(f"{width} px wide")
        faults, page.faults = faults + page.faults, []
        return [f"{url} {fault}" for fault in faults]


@pytest.mark.parametrize("table", TABLES)
def test_every_address_with_little_content_and_overlong_names(table, server, new_context):
    casts = {system: Cast.gather(system) for system in ("d10", "d20")}
    Campaign.objects.update(name=OVERLONG)
    Character.objects.update(name=OVERLONG)
    dm, visitor = Inspector(new_context, server, casts["d10"].dm), Inspector(new_context, server, None)
    faults, seen, made = [], set(), {}
    for row in sorted(TABLES[table], key=lambda row: row.who == HOST):
        if row.name in seen:
            continue
        seen.add(row.name)
        User.objects.filter(username="dm").update(is_host=row.who == HOST)
        cast = casts[row.system or "d10"]
        if row.rows not in made:  # Nothing is rolled back here, so rows that name the same thing share it.
            made[row.rows] = row.rows(cast)
        url = address(cast, row, made[row.rows])
        inspector = visitor if row.who[-1] == OK else dm
        if inspector.is_a_page(url):
            faults += inspector.faults_of(url)
    assert faults == []


@pytest.mark.parametrize("role", ["dm", "player"])
@pytest.mark.parametrize("demo", [d10, d20], ids=["d10", "d20"])
def test_every_page_that_a_link_leads_to_in_a_campaign_in_play(demo, role, server, new_context):
    campaign = demo.build(account("dm"), account("player"))
    inspector = Inspector(new_context, server, account(role))
    queue, seen, faults = [campaign.get_absolute_url()], {"table"}, []
    while queue:
        url = queue.pop(0)
        if not inspector.is_a_page(url):
            continue
        faults += inspector.faults_of(url)
        # The other test has the forms, which are the links that open the dialog.
        links = inspector.page.locator('a[href^="/c/"]:not([hx-target="#dialog"]), a.entry-link')
        for link in links.evaluate_all("links => links.map(link => link.getAttribute('href'))"):
            name = resolve(urlsplit(link).path).view_name
            if name not in seen:
                seen.add(name)
                queue.append(link)
    assert {"characters:sheet", "rolls:log", "rolls:panel", "rules"} <= seen
    assert faults == []
