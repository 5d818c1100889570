import re
import shutil
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tenday import __version__
from tests.hosting.visits import refusal
from tests.server import ROOT, Server, free_port


@pytest.fixture
def unborn(tmp_path):
    return Server(tmp_path / "data", env={"TENDAY_SECRET_KEY": ""})


def test_help_and_version_answer_without_making_a_data_folder(unborn):
    overview = unborn.run("--help").stdout
    for name in ("serve", "backup", "restore", "demo", "reset-password", "import-settlements"):
        assert re.search(rf"^ +{name}\s+[A-Z]", overview, re.MULTILINE), name
    assert "runserver" not in overview
    assert "--lan" in unborn.run("serve", "--help").stdout
    assert unborn.run("--version").stdout == f"Tenday {__version__}\n"
    assert not unborn.data_dir.exists()


def test_a_taken_port_gets_one_line(unborn):
    with socket.create_server(("127.0.0.1", unborn.port)):
        assert f"Port {unborn.port} is taken" in refusal(unborn.run("serve", "--port", unborn.port))


def test_an_unreachable_database_gets_one_line_without_its_password(unborn):
    unborn.env["DATABASE_URL"] = f"postgres://tenday:hunter2@127.0.0.1:{free_port()}/tenday"
    line = refusal(unborn.run("serve", "--port", 0))
    assert "The database cannot be used" in line
    assert "hunter2" not in line


def test_sqlite_refuses_a_second_worker_and_says_why(unborn):
    assert "SQLite cannot carry live updates" in refusal(unborn.run("serve", "--workers", 2))


def test_a_wrong_setting_gets_one_line(unborn):
    unborn.env["TENDAY_URL"] = "tenday.example.org"
    assert "TENDAY_URL must be" in refusal(unborn.run("serve"))


def test_the_key_and_the_database_are_their_owners_alone(seeded):
    for name in (".", "secret-key", "tenday.sqlite3", "seed.sqlite3"):
        assert stat.S_IMODE((seeded.data_dir / name).stat().st_mode) & 0o077 == 0, name


def test_the_hosts_link_is_printed_until_there_is_a_host(seeded, new_site, visitor):
    with new_site(empty=True) as fresh, new_site() as settled:
        (link,) = re.findall(r"http://\S+/accounts/setup/\S+", fresh.log)
        assert visitor(fresh.url).get(link, follow_redirects=True).status_code == 200
        assert "/accounts/setup/" not in settled.log


def test_a_later_start_keeps_the_key_and_collects_nothing_again(seeded, new_site):
    with new_site() as site:
        assert "already running" in refusal(site.run("serve", "--port", 0))
    for name in ("secret-key", "collected-static/staticfiles.json"):
        assert (site.data_dir / name).stat().st_mtime == (seeded.data_dir / name).stat().st_mtime


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_the_server_does_not_keep_the_memory_that_compressing_took(new_site):
    def megabytes(site):
        with site:
            status = Path(f"/proc/{site.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024

    site = new_site()
    (site.data_dir / "collected-static.stamp").unlink()
    collecting, later = megabytes(site), megabytes(site)
    assert collecting < later + 5


def test_static_files_that_cannot_be_written_get_one_line(new_site):
    site = new_site()
    shutil.rmtree(site.data_dir / "collected-static")
    (site.data_dir / "collected-static.stamp").unlink()
    (site.data_dir / "collected-static").touch()
    assert "The static files could not be put in" in refusal(site.run("serve", "--port", 0))


def test_a_database_from_a_newer_tenday_is_left_alone(new_site):
    site = new_site()
    with closing(sqlite3.connect(site.data_dir / "tenday.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'campaign', '9999_next', '2030-01-01')")
    assert "newer Tenday" in refusal(site.run("serve", "--port", 0))


def test_one_setting_satisfies_the_deployment_check(unborn):
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level=WARNING"]
    env = unborn.env | {
        "TENDAY_URL": "https://tenday.example.org",
        "DJANGO_SETTINGS_MODULE": "tenday.settings",
    }
    done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert not unborn.data_dir.exists()


def test_serve_with_demo_says_how_to_sign_in(new_site):
    with new_site(empty=True, arguments=["--demo"]) as site:
        assert "demo-dm" in site.log
        assert "/accounts/setup/" in site.log  # The demo's accounts are not hosts.
