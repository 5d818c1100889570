import signal

import httpx
import pytest

from campaign import live
from tests.hosting.visits import following, sign_in
from tests.postgres import Postgres
from tests.server import wait_until

CHANGED = "data: changed"


def test_a_stream_tells_of_committed_changes_until_a_removal_ends_it(either_site, visitor):
    client = visitor(either_site.start().url)
    sign_in(client)
    with following(client) as messages, following(client, 2) as elsewhere:
        client.get("/probe/announce/1/?roll-back&reauthorise")
        client.get("/probe/announce/1/")
        assert next(messages) == CHANGED
        client.get("/probe/announce/1/?reauthorise")
        assert list(messages) == [CHANGED]
        client.get("/probe/announce/2/?reauthorise")
        assert list(elsewhere) == [CHANGED]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_the_server_stops_cleanly_with_streams_open(new_site, visitor, how):
    site = new_site().start()
    client = visitor(site.url)
    sign_in(client)
    with following(client) as messages:
        site.stop(how)
        assert list(messages) == [CHANGED]  # A stream that was cut off would raise here.
    assert site.process.returncode == 0
    assert "ERROR" not in site.log


def test_without_the_wrapper_a_stream_tells_the_browser_to_poll():
    assert live.stream_response(1).content == b"retry: 3000\ndata: changed\n\n"


def test_servers_that_start_together_migrate_once_and_hear_each_other(new_site, new_database, visitor):
    database = new_database()
    sites = [new_site(database), new_site(database, arguments=["--workers", "2"]), new_site(database)]
    for site in sites:
        site.launch()
    first, second, third = (site.start() for site in sites)
    assert first.run("restore", first.data_dir / "seed.sqlite3").returncode == 0

    client = visitor(second.url)
    sign_in(client)
    with following(client) as messages:
        visitor(third.url).get("/probe/announce/1/")
        assert next(messages) == CHANGED
        second.stop()
        assert list(messages) == [CHANGED]
    assert not [site.log for site in sites if "ERROR" in site.log]


def test_live_updates_come_back_after_postgresql_restarts(new_site, new_database, visitor):
    with Postgres() as postgres:
        site = new_site(postgres.url)
        site.run("restore", site.data_dir / "seed.sqlite3")
        client = visitor(site.start().url)
        sign_in(client)
        with following(client) as messages:
            postgres.stop()
            postgres.start()
            assert list(messages) == [CHANGED]
        wait_until(lambda: client.get("/healthz").status_code == httpx.codes.OK, "the server is well")
        with following(client) as messages:
            client.get("/probe/announce/1/")
            assert next(messages) == CHANGED
        site.stop()
