"""Whole Tendays, each with its own data folder and database, run as a host runs them."""

import shutil
import uuid
from contextlib import ExitStack

import httpx
import psycopg
import pytest
from django.db import connection

from tests.hosting.visits import PASSWORD, in_django
from tests.server import Server, database_url

PROBES = {"DJANGO_SETTINGS_MODULE": "tests.hosting.settings", "TENDAY_SECRET_KEY": ""}
ON_POSTGRESQL = connection.vendor == "postgresql"

SEED = f"""
from campaign.models import Campaign, Member, User
user = User(username="Mira", is_host=True)
user.set_password({PASSWORD!r})
user.save()
for name in ("Ashfall", "Zoë’s 剣術"):
    Member.objects.create(campaign=Campaign.objects.create(name=name), user=user, role="dm")
"""


def pytest_collection_modifyitems(config, items):
    """Each of these slow tests runs once, unless its site follows the database of the run."""

    def belongs_to_the_other_run(item):
        if "new_site" not in item.fixturenames or "either_site" in item.fixturenames:
            return False
        return ("new_database" in item.fixturenames) != ON_POSTGRESQL

    config.hook.pytest_deselected(items=list(filter(belongs_to_the_other_run, items)))
    items[:] = [item for item in items if not belongs_to_the_other_run(item)]


@pytest.fixture(scope="session")
def seeded(tmp_path_factory):
    """A SQLite site that has run once and holds Mira's two campaigns. It is only ever copied."""
    with Server(tmp_path_factory.mktemp("seeded") / "data", env=PROBES) as site:
        in_django(site, SEED)
    assert site.run("backup", site.data_dir / "seed.sqlite3").returncode == 0
    return site


@pytest.fixture
def new_site(seeded, tmp_path):
    """Makes sites, not yet started. On SQLite they hold the seed, unless `empty`."""
    with ExitStack() as cleanup:

        def make(database="", *, empty=False, arguments=(), **env):
            folder = tmp_path / uuid.uuid4().hex
            leave_out = shutil.ignore_patterns("tenday.sqlite3*") if empty or database else None
            shutil.copytree(seeded.data_dir, folder, ignore=leave_out)
            site = Server(folder, database, arguments=arguments, env=PROBES | env)
            cleanup.callback(site.stop)
            return site

        yield make


@pytest.fixture
def new_database():
    """Makes empty databases on the run's PostgreSQL."""

    def make():
        name = f"hosting_{uuid.uuid4().hex}"
        admin.execute(f"CREATE DATABASE {name}")
        made.append(name)
        return database_url(name)

    made = []
    with psycopg.connect(database_url("postgres"), autocommit=True) as admin:
        yield make
        for name in made:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def either_site(request, new_site):
    """A seeded site, not yet started, on whichever database the tests are using."""
    if not ON_POSTGRESQL:
        yield new_site()
        return
    site = new_site(request.getfixturevalue("new_database")())
    assert site.run("restore", site.data_dir / "seed.sqlite3").returncode == 0
    yield site
    site.stop()


@pytest.fixture
def visitor():
    """Makes HTTP clients, each with its own cookies."""
    with ExitStack() as cleanup:

        def make(url, verify=False, **options):
            client = httpx.Client(base_url=url, timeout=30, trust_env=False, verify=verify, **options)
            return cleanup.enter_context(client)

        yield make
