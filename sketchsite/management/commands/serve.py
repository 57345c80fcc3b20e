"""`sketchsite serve`: set up whatever is missing, then run Daphne."""

import io
import ssl
import threading
from argparse import ArgumentParser
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.urls import reverse
from django.utils.module_loading import import_string
from twisted.internet.endpoints import quoteStringArgument

from recognition.live.engine.parent import engine
from sketchsite.accounts.first_run import setup_path
from sketchsite.database import migrate, whereabouts
from sketchsite.lan import lan_addresses, lan_names
from sketchsite.security import TLS_PREFIX
from sketchsite.serving import worker
from sketchsite.serving.chores import Chores
from sketchsite.serving.server import Server
from sketchsite.serving.tuning import allow_many_sockets, prepare_engine, tune

DEFAULT_PORT = 8000
MAX_PORT = 65535
BACKLOG = 1024
PATIENCE_SECONDS = 5
COMPILING = "Preparing the recognisers. That takes about a minute the first time after installing."


class Command(BaseCommand):
    help = "Serves the site on this machine, or with --lan on the local network."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="default %(default)s; 0 takes any free one")
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="let other devices on the local network connect")
        where.add_argument(
            "--bind", type=IPv4Address, default="127.0.0.1", metavar="ADDRESS", help="for a proxy on another machine"
        )
        parser.add_argument("--certificate", type=Path, metavar="FILE", help="serve HTTPS with this PEM chain")
        parser.add_argument("--key", type=Path, metavar="FILE", help="its private key, if that is not in the same file")
        parser.add_argument("--no-worker", action="store_true", help="leave training to `sketchsite worker`")

    def handle(self, *args: Any, port: int, lan: bool, certificate: Path | None, **options: Any) -> None:
        if not 0 <= port <= MAX_PORT:
            raise CommandError(f"A port is a number from 0 to {MAX_PORT}.")
        if settings.BEHIND_PROXY and (lan or certificate):
            raise CommandError("With SKETCHSITE_HTTPS_PROXY only the proxy may connect. Use --bind, not --lan or TLS.")
        interface = "0.0.0.0" if lan else str(options["bind"])
        endpoint = _endpoint(interface, port, certificate, options["key"])
        if certificate:
            settings.SESSION_COOKIE_SECURE = settings.CSRF_COOKIE_SECURE = True
            settings.SESSION_COOKIE_NAME = TLS_PREFIX + settings.SESSION_COOKIE_NAME
            settings.CSRF_COOKIE_NAME = TLS_PREFIX + settings.CSRF_COOKIE_NAME
        addresses = lan_addresses() if lan else []
        if lan and not addresses:
            raise CommandError("This machine is on no network. Join one, or leave out --lan.")
        settings.ALLOWED_HOSTS += [*addresses, *lan_names()] if lan else [interface]

        def ready() -> None:
            chores.start()
            if not options["no_worker"]:
                threading.Thread(target=worker.keep_running, daemon=True).start()
            host = "127.0.0.1" if interface == "0.0.0.0" else interface
            self.greet("https" if certificate else "http", [host, *addresses], server.listening_addresses[0][1], setup)

        engine.start(prepare_engine)
        server = Server(import_string(settings.ASGI_APPLICATION), [endpoint], ready)
        try:
            migrate()
            setup, chores = setup_path(), Chores(server)
        except (DatabaseError, OSError) as error:
            raise CommandError(f"Cannot use the data in {whereabouts()}: {error}") from error
        connection.close()
        reverse("health")  # loads the views
        allow_many_sockets()
        tune()
        notice = threading.Timer(PATIENCE_SECONDS, self.stderr.write, [COMPILING, str])
        notice.start()
        try:
            engine.wait_until_ready()
        finally:
            notice.cancel()
        server.run()
        if not server.listening_addresses:
            raise CommandError(f"Cannot listen on port {port} of {interface}. Choose another with --port.")

    def greet(self, scheme: str, hosts: list[str], port: int, setup: str | None) -> None:
        site, *others = [f"{scheme}://{host}:{port}" for host in hosts]
        lines = [f"Sketchsite is ready at {site}/"]
        if others:
            code = io.StringIO()
            segno.make_qr(f"{others[0]}/").terminal(code, compact=True)
            lines += [f"On the local network: {'/ or '.join(others)}/", code.getvalue()]
        if settings.BEHIND_PROXY:
            site = f"https://{settings.HOSTS[0]}"
            lines.append(f"That is for the proxy. People open {site}/")
        if setup:
            lines.append(f"Drawing needs no account. To create the administrator, open this once: {site}{setup}")
        lines.append(f"Data is kept in {whereabouts()}. Press Ctrl+C to stop.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _endpoint(interface: str, port: int, certificate: Path | None, key: Path | None) -> str:
    """In Twisted's notation."""
    where = f"port={port}:interface={interface}:backlog={BACKLOG}"
    if certificate is None:
        if key:
            raise CommandError("--key needs --certificate.")
        return f"tcp:{where}"
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise CommandError(
            f"Cannot use {certificate}: {error}. It takes a PEM certificate, and its key without a password "
            "in the same file or in --key."
        ) from error
    chain, private = quoteStringArgument(str(certificate)), quoteStringArgument(str(key or certificate))
    return f"ssl:{where}:certKey={chain}:extraCertChain={chain}:privateKey={private}"
