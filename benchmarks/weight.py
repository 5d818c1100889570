"""The bytes of a first visit to the sheet, from the real server."""

import re

import httpx
from django.conf import settings

from benchmarks import worlds
from tests.cast import client_for
from tests.server import Server, database_url

FETCHED = re.compile(r'<(?:script src|link rel="(?:stylesheet|icon|manifest)" href)="([^"]+)"')


def run() -> None:
    cast = worlds.build("d10", worlds.USUAL)
    cookies = {"sessionid": client_for(cast.player).cookies["sessionid"].value}
    env = {"DJANGO_SETTINGS_MODULE": "tenday.settings"}
    with (
        Server(settings.DATA_DIR, database_url(), env=env) as server,
        # Browsers ask for Brotli, which is smaller, only over HTTPS.
        httpx.Client(base_url=server.url, cookies=cookies, headers={"Accept-Encoding": "gzip"}) as browser,
    ):
        page = browser.get(cast.hero.get_absolute_url()).raise_for_status()
        files = [browser.get(url).raise_for_status() for url in FETCHED.findall(page.text)]
    first = sum(each.num_bytes_downloaded for each in (page, *files))
    kept = sum("max-age" in each.headers["Cache-Control"] for each in files)
    print(
        f"A first visit to the sheet, gzipped: {first / 1000:.1f} KB, "
        f"of which {page.num_bytes_downloaded / 1000:.1f} KB is HTML. "
        f"The browser may keep {kept} of the other {len(files)} files."
    )
