import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError

from tenday.hosting import backups
from tests.hosting.visits import in_django, refusal, sign_in
from tests.server import wait_until

EVERY_ROW = """
import json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    for row in sorted(json.dumps(row, default=str, sort_keys=True) for row in model._base_manager.values()):
        print(model._meta.label, row)
"""
ADD_CAMPAIGN = "from campaign.models import Campaign; print(Campaign.objects.create(name='Later').pk)"


def succeeds(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def campaigns(path):
    return [name for (name,) in sql(path, "SELECT name FROM campaign_campaign ORDER BY id")]


def test_a_backup_of_a_running_server_restores_elsewhere(either_site, new_site, visitor, tmp_path):
    before = visitor(either_site.start().url)
    sign_in(before)
    succeeds(either_site.run("backup", tmp_path / "copy"))

    elsewhere = new_site(empty=True)
    succeeds(elsewhere.run("restore", tmp_path / "copy"))
    assert campaigns(elsewhere.data_dir / "tenday.sqlite3") == ["Ashfall", "Zoë’s 剣術"]
    assert sql(elsewhere.data_dir / "tenday.sqlite3", "SELECT * FROM django_session") == []
    assert sign_in(visitor(elsewhere.start().url)).status_code == 302
    assert "Stop it" in refusal(elsewhere.run("restore", "--force", tmp_path / "copy"))


def test_every_row_survives_a_move_to_postgresql_and_back(new_site, new_database, tmp_path):
    start, middle, end = new_site(), new_site(new_database()), new_site(empty=True)
    succeeds(start.run("demo"))
    rows = in_django(start, EVERY_ROW)
    assert "rolls." in rows
    for source, target in [(start, middle), (middle, end)]:
        succeeds(source.run("backup", "--force", tmp_path / "copy"))
        succeeds(target.run("restore", tmp_path / "copy"))
        assert in_django(target, EVERY_ROW) == rows
    assert in_django(middle, ADD_CAMPAIGN) == in_django(end, ADD_CAMPAIGN)


def test_replacing_data_takes_force_and_keeps_what_was_there(either_site, tmp_path):
    seed = either_site.data_dir / "seed.sqlite3"
    in_django(either_site, ADD_CAMPAIGN)
    assert "add --force" in refusal(either_site.run("restore", seed))

    succeeds(either_site.run("restore", "--force", seed))
    (former,) = either_site.data_dir.glob("backups/before-restore-*.sqlite3")
    assert "Later" in campaigns(former)
    assert "Later" not in in_django(either_site, EVERY_ROW)


def test_a_database_too_damaged_to_open_can_be_restored_over(new_site):
    site = new_site()
    (site.data_dir / "tenday.sqlite3").write_bytes(b"lost to the void" * 1000)
    assert "The database cannot be used" in refusal(site.run("serve", "--port", 0))
    succeeds(site.run("restore", "--force", site.data_dir / "seed.sqlite3"))
    assert "Ashfall" in campaigns(site.data_dir / "tenday.sqlite3")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "There is no file"),
        (lambda path: path.write_bytes(b""), "is not a Tenday backup"),
        (lambda path: path.write_text("name,population\n" * 100), "file is not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "is damaged"),
        (lambda path: sql(path, "DROP TABLE campaign_member"), "no such table"),
        (lambda path: sql(path, "DELETE FROM campaign_user"), "invalid foreign key"),
        (
            lambda path: sql(path, "INSERT INTO django_migrations VALUES (NULL, 'rolls', '9', 0)"),
            "newer Tenday",
        ),
    ],
)
def test_an_unusable_backup_is_refused_with_the_cause(seeded, db, tmp_path, spoil, cause):
    path = tmp_path / "copy"
    path.write_bytes((seeded.data_dir / "seed.sqlite3").read_bytes())
    spoil(path)
    with pytest.raises(CommandError, match=cause), backups.checked_copy(path):
        pass


def test_an_older_database_is_copied_then_migrated_and_that_copy_restores(new_site):
    site = new_site()
    in_django(
        site, "from django.core.management import call_command as do; do('migrate', 'sessions', 'zero')"
    )
    site.start().stop()
    (older,) = site.data_dir.glob("backups/before-upgrade-*.sqlite3")

    succeeds(site.run("restore", "--force", older))
    assert sql(site.data_dir / "tenday.sqlite3", "SELECT * FROM django_session") == []
    assert sql(older, "SELECT name FROM sqlite_master WHERE name = 'django_session'") == []


def test_a_backup_overwrites_nothing_and_is_never_of_nothing(new_site, tmp_path):
    site = new_site()
    assert "already exists" in refusal(site.run("backup", site.data_dir / "seed.sqlite3"))
    assert "the database itself" in refusal(site.run("backup", "--force", site.data_dir / "tenday.sqlite3"))
    assert "nothing to back up" in refusal(new_site(empty=True).run("backup", tmp_path / "copy"))


def test_a_daily_copy_is_taken_and_the_last_seven_are_kept(new_site):
    site = new_site()
    folder = site.data_dir / "backups"
    folder.mkdir(exist_ok=True)
    old = [folder / f"daily-2020-01-0{day}-120000.sqlite3" for day in range(1, 8)]
    for path in old:
        path.touch()
    site.start()
    wait_until(lambda: not old[0].exists(), "the oldest copy goes")
    *kept, newest = sorted(folder.glob("daily-*"))
    assert kept == old[1:]
    assert "Ashfall" in campaigns(newest)
