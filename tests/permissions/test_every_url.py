import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from tests.cast import Cast, client_for
from tests.permissions.rows import MISSING, OK, ROLES, SIGN_IN, address
from tests.permissions.table import TABLES


def url_names(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from url_names(
                pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix
            )
        else:
            yield f"{prefix}{pattern.name}"


def outcome(client, method, url):
    """Nothing that the request changes is kept, the session's cookie included."""
    cookies = client.cookies
    client.cookies = type(cookies)({name: morsel.value for name, morsel in cookies.items()})
    with transaction.atomic():
        response = getattr(client, method)(url)
        transaction.set_rollback(True)
    client.cookies = cookies
    if response.status_code == 302 and response.url.startswith(f"{reverse('login')}?next="):
        return SIGN_IN
    return OK if response.status_code in (200, 204, 302, 405) else response.status_code


def test_every_url_has_a_row():
    assert set(url_names(get_resolver().url_patterns)) == {
        row.name for rows in TABLES.values() for row in rows
    }


@pytest.mark.django_db
@pytest.mark.parametrize("system", ["d10", "d20"])
@pytest.mark.parametrize("table", TABLES)
def test_each_role_gets_what_the_table_says(table, system):
    cast = Cast.gather(system)
    clients = [*map(client_for, (cast.dm, cast.player, cast.other, cast.outsider)), Client()]
    found, expected = {}, {}
    for row in TABLES[table]:
        if row.system not in ("", system):
            continue
        with transaction.atomic():
            url = address(cast, row)
            for method in ("get", "post"):
                case = (row.name, url, method)
                expected[case] = dict(zip(ROLES, row.who, strict=True))
                found[case] = {
                    role: outcome(client, method, url) for role, client in zip(ROLES, clients, strict=True)
                }
            transaction.set_rollback(True)
    assert found == expected


@pytest.mark.django_db
@pytest.mark.parametrize("table", TABLES)
def test_nothing_of_one_campaign_is_reached_through_the_address_of_another(table):
    """The same DM runs both, and the other has the other system, which must not offer this one's pages."""
    casts = {system: Cast.gather(system) for system in ("d10", "d20")}
    twin = Cast.gather("d10"), Cast.gather("d20")
    dm = client_for(casts["d10"].dm)
    reached = []
    for row in TABLES[table]:
        if not row.in_campaign:
            continue
        cast = casts[row.system or "d10"]
        with transaction.atomic():
            url = address(cast, row)
            own = f"/c/{cast.campaign.pk}/"
            names_a_row = any(part.isdigit() for part in url.removeprefix(own).split("/"))
            others = [each for each in twin if names_a_row or row.system not in ("", each.campaign.system)]
            for other in others:
                foreign = url.replace(own, f"/c/{other.campaign.pk}/")
                reached += [foreign for method in ("get", "post") if outcome(dm, method, foreign) != MISSING]
            transaction.set_rollback(True)
    assert reached == []
