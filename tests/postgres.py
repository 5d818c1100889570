"""A throwaway PostgreSQL on loopback. `python -m tests.postgres COMMAND...` runs a command against one."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.server import free_port

USUAL_PLACES = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")


def find_programs():
    """The folder that holds initdb and pg_ctl, which most systems keep off PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).parent
    installed = [path for place in USUAL_PLACES for path in Path("/").glob(f"{place}/initdb")]
    return max(installed).parent if installed else None


class Postgres:
    """`durable=False` suits tests but not measurements: it never waits for the disk, and gathers no
    statistics, which would see only rolled-back rows and make each query's plan a matter of timing.
    """

    def __init__(self, *, durable=False):
        self.programs = find_programs()
        if self.programs is None:
            raise SystemExit("PostgreSQL is not installed. On Debian or Ubuntu: apt-get install postgresql")
        self.durable = durable
        self.port = free_port()
        self.password = secrets.token_hex(16)
        self.url = f"postgres://tenday:{self.password}@127.0.0.1:{self.port}/postgres"
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tenday-postgres-"))
        password_file = self.folder / "password"
        password_file.write_text(self.password)
        if self.user:
            shutil.chown(self.folder, self.user)
            shutil.chown(password_file, self.user)
        account = ["--username=tenday", "--auth=scram-sha-256", "--pwfile=password"]
        self._run("initdb", *account, "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        for_tests = "" if self.durable else "-F -c autovacuum=off"
        options = f"-h 127.0.0.1 -p {self.port} -k '' -N 200 {for_tests}"
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def stop(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def _run(self, program, *arguments):
        command = [self.programs / program, "--pgdata=data", *arguments]
        subprocess.run(
            command,
            cwd=self.folder,
            env=os.environ | {"LC_ALL": "C"},
            user=self.user,
            stdout=subprocess.DEVNULL,
            check=True,
        )


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    durable = sys.argv[1] == "--durable"
    with Postgres(durable=durable) as postgres:
        sys.exit(subprocess.call(sys.argv[1 + durable :], env=os.environ | {"DATABASE_URL": postgres.url}))
