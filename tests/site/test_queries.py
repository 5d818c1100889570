"""Pages ask the database a fixed, small number of times."""

from functools import partial
from itertools import pairwise

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from benchmarks import worlds
from campaign.models import Campaign
from tests.cast import HTMX, client_for
from tests.permissions.rows import OK, address
from tests.permissions.table import TABLES
from tests.rolls.table import modifiers, panel_url

pytestmark = pytest.mark.django_db
SMALL = worlds.Size(characters=6, settlements=200, trainers=600, rolls=30, ledger_rows=30)
LARGER = SMALL.times(3)
NOT_QUERIES = ("SAVEPOINT", "RELEASE", "SELECT pg_notify")


def queries(send):
    with CaptureQueriesContext(connection) as captured:
        response = send()
        response.getvalue()
    assert response.status_code < 400
    return sum(not each["sql"].startswith(NOT_QUERIES) for each in captured)


@pytest.mark.parametrize(("system", "skill", "roll_queries"), [("d10", "Stealth", 10), ("d20", "Listen", 11)])
def test_what_a_game_night_asks_most(system, skill, roll_queries):
    cast = worlds.build(system, SMALL)
    player = client_for(cast.player)
    roll, odds = panel_url(cast, skill), panel_url(cast, skill, name="rolls:odds")
    fields = {"place": "panel", "once": "key", "dc": "2", **modifiers(("-1", "Rain", "dice", "circumstance"))}
    known = Campaign.objects.get(pk=cast.campaign.pk).revision

    assert queries(lambda: player.get(cast.hero.get_absolute_url())) <= 12
    assert queries(lambda: player.post(odds, fields, headers=HTMX)) == roll_queries - 3
    assert queries(lambda: player.post(roll, fields, headers=HTMX)) == roll_queries
    assert queries(lambda: player.get(f"{cast.url('rolls:catch_up')}?log&since={known}", headers=HTMX)) == 4
    assert queries(lambda: player.get(cast.url("rolls:log"))) == 7
    assert queries(lambda: player.get(cast.url("campaign:stream"))) == 3


def on_every_page(cast, measure):
    """What `measure` makes of the request for each page, as the DM and as a player."""
    clients = {"dm": client_for(cast.dm), "player": client_for(cast.player)}
    found = {}
    for row in (row for table in TABLES.values() for row in table):
        if row.system not in ("", cast.campaign.system) or not row.in_campaign:
            continue
        with transaction.atomic():
            url = address(cast, row)
            for role in ("dm", "player") if row.who[1] == OK else ("dm",):
                found[row.name, row.who, role] = measure(partial(clients[role].get, url))
            transaction.set_rollback(True)
    return found


@pytest.mark.parametrize("system", ["d10", "d20"])
def test_no_page_asks_more_of_a_larger_campaign(system):
    small, larger = (on_every_page(worlds.build(system, size), queries) for size in (SMALL, LARGER))
    assert {page: (small[page], count) for page, count in larger.items() if count > small[page]} == {}


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite plans without statistics.")
def test_stale_statistics_make_no_page_join_every_row_three_ways():
    """Told that the tables are empty, PostgreSQL reads a whole table again for each row that it joins."""

    def rows_read_so_far():
        tally = "SELECT sum(seq_tup_read + COALESCE(idx_tup_fetch, 0)) FROM pg_stat_xact_user_tables"
        return connection.connection.execute(tally).fetchone()[0]

    def most_read_by_one_query(send):
        tallies = []

        def tally_first(execute, *query):
            tallies.append(rows_read_so_far())
            return execute(*query)

        with connection.execute_wrapper(tally_first):
            send().getvalue()
        return max(after - before for before, after in pairwise([*tallies, rows_read_so_far()]))

    cast = worlds.build("d10", SMALL)
    connection.connection.execute(
        "UPDATE pg_class SET reltuples = 0, relpages = 1 WHERE relnamespace = 'public'::regnamespace"
    )
    read = on_every_page(cast, most_read_by_one_query)
    ranks = 2 * SMALL.trainers
    two_whole_joins = 2 * ranks * SMALL.trainers
    assert max(read.values()) > 0
    assert {page: rows for page, rows in read.items() if rows > two_whole_joins} == {}
