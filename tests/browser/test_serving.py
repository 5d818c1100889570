import pytest
from playwright.sync_api import expect

FOLLOW = """url => {
  let heard = 0;
  new EventSource(url).onmessage = () => { document.title = `heard ${++heard}`; };
}"""


@pytest.fixture
def dm_page(server, page, client, cast):
    client.force_login(cast.dm.user)
    page.context.add_cookies([{"name": "sessionid", "value": client.session.session_key, "url": server.url}])
    return page


@pytest.mark.live
def test_a_browser_finds_its_stream_again_after_a_restart(server, dm_page, cast):
    dm_page.goto(f"{server.url}/healthz")
    dm_page.evaluate(FOLLOW, f"/c/{cast.campaign.pk}/stream/")
    expect(dm_page).to_have_title("heard 1")
    server.restart()
    expect(dm_page).to_have_title("heard 3", timeout=30_000)  # Once on stopping, once on coming back.
