import os
import signal
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from uvicorn.supervisors import Multiprocess

from campaign.accounts.host import setup_path
from tenday import __version__
from tenday.hosting import copies, environment, memory, network, schema, startup

MOST_WORKERS = 64
ONE_PROCESS = "SQLite cannot carry live updates between processes"


class Command(BaseCommand):
    help = "Start Tenday. The first run sets everything up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--lan", action="store_true", help="serve the phones on this network, and show a QR code")
        add("--demo", action="store_true", help="add the demo campaigns, and say how to sign in")
        add("--host", metavar="H", help="the address to listen on (default: 127.0.0.1, this computer only)")
        add("--port", metavar="N", type=int, default=8000, help="the port to listen on (default: 8000)")
        add("--workers", metavar="N", type=int, default=1, help="processes, on PostgreSQL (default: 1)")

    def handle(
        self, *args: Any, lan: bool, demo: bool, host: str | None, port: int, workers: int, **options: Any
    ) -> None:
        _check(port=port, workers=workers, lan=lan)
        memory.share_one_heap()  # Before the first thread starts.
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        with network.listen(host, port) as listener:
            url = _answer_at(host, listener.getsockname()[1], lan=lan)
            startup.prepare_folder()
            with startup.sole_use_of_sqlite(f"Tenday is already running with this database. {ONE_PROCESS}."):
                startup.set_up()
                startup.collect_static()
                if demo:
                    call_command("demo", stdout=self.stdout)
                self.welcome(url, lan=lan)
                connection.close()
                copies.start_chores()
                _serve(listener, workers)

    def welcome(self, url: str, *, lan: bool) -> None:
        say = self.stdout.write
        say(f"\nTenday {__version__} is running at {url}/")
        if lan:
            say("Phones on the same network can scan this:")
            segno.make(f"{url}/", micro=False).terminal(compact=True, border=2)
        if path := setup_path():
            say(f"Make the host's account with this one-time link:\n\n    {url}{path}\n")
        if settings.HTTPS and not settings.TRUSTED_PROXIES:
            say("Set TENDAY_PROXY to your proxy's address, so that Tenday can tell visitors apart.")
        if settings.DEBUG:
            say("TENDAY_DEBUG is on: error pages show private details to anyone.")
        kept_in = settings.DATA_DIR if schema.on_sqlite() else "PostgreSQL"
        say(f"Campaigns are kept in {kept_in}. Press Ctrl-C to stop.")
        self.stdout.flush()


def _check(*, port: int, workers: int, lan: bool) -> None:
    if not 0 <= port <= 65_535:
        raise CommandError("--port must be from 0 (any free port) to 65535.")
    if not 1 <= workers <= MOST_WORKERS:
        raise CommandError(f"--workers must be from 1 to {MOST_WORKERS}.")
    if workers > 1 and schema.on_sqlite():
        raise CommandError(f"{ONE_PROCESS}. For more than one worker, set DATABASE_URL to use PostgreSQL.")
    if lan and settings.HTTPS:
        raise CommandError("--lan serves plain HTTP, but TENDAY_URL asks for HTTPS. Use one or the other.")


def _answer_at(host: str, port: int, *, lan: bool) -> str:
    """Let browsers in under the addresses being listened on, and return the one to show."""
    everywhere = host in network.EVERY_INTERFACE
    addresses = network.lan_addresses() if everywhere else [host]
    if lan and not settings.PUBLIC_URL:
        if not addresses:
            raise CommandError("This computer is on no network. Join the players' Wi-Fi, then try again.")
        os.environ["TENDAY_URL"] = f"http://{environment.as_host(addresses[0])}:{port}"
    names = environment.listed("TENDAY_ALLOWED_HOSTS") + addresses
    if everywhere:
        names += network.own_names()
    # Through the environment, because worker processes read their settings afresh.
    os.environ["TENDAY_ALLOWED_HOSTS"] = ",".join(names)
    settings.ALLOWED_HOSTS = environment.allowed_hosts()
    settings.PUBLIC_URL = environment.public_url()
    return settings.PUBLIC_URL or f"http://{'localhost' if everywhere else environment.as_host(host)}:{port}"


def _serve(listener: socket.socket, workers: int) -> None:
    network.allow_many_connections()
    config = uvicorn.Config(
        "tenday.asgi:application",
        workers=workers,
        http="tenday.hosting.heads:BoundedHeads",
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,  # It would print the secret part of invite links.
        proxy_headers=False,  # tenday.asgi believes them from the configured proxy alone.
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Either way of stopping is a clean exit.
    with suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, [listener]).run()
