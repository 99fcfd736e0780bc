import os
import socket
import subprocess
import sys
from argparse import SUPPRESS, ArgumentParser
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import ifaddr
import redis
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from klondike_site import data_folder, static_files
from klondike_site.serving import workers

EVERY_INTERFACE = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Prepares the data folder and serves the site."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="the address to listen on; 0.0.0.0 lets other devices play, "
            "and :: adds IPv6 (default: %(default)s)",
        )
        parser.add_argument(
            "--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)"
        )
        parser.add_argument(
            "--workers", type=int, default=1, help="processes; more need DATABASE_URL and REDIS_URL"
        )
        parser.add_argument("--fd", type=int, help=SUPPRESS)  # a worker's inherited socket
        parser.add_argument("--migrate-only", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, host: str, port: int, fd: int | None, **options: Any) -> None:
        if options["migrate_only"]:
            return data_folder.migrate(settings.DATA_DIR)
        names = _own_addresses(host) if host in EVERY_INTERFACE else [_bracketed(host)]
        settings.ALLOWED_HOSTS += [*names, socket.gethostname(), f"{socket.gethostname()}.local"]
        if fd is not None:
            return _serve(socket.socket(fileno=fd), as_worker=True)

        _check_settings(options["workers"])
        listener = _listen(host, port)
        if data_folder.needs_migrating(settings.DATA_DIR):
            _migrate_in_another_process()
        data_folder.migrate(settings.DATA_DIR)  # for its checks, even with nothing to apply
        connection.close()
        with data_folder.lock(settings.DATA_DIR, "static"):
            static_files.collect()

        addresses = " and ".join(f"http://{name}:{listener.getsockname()[1]}/" for name in names)
        self.stdout.write(f"Data is in {settings.DATA_DIR}")
        self.stdout.write(f"Klondike is at {addresses} (Ctrl+C stops it)")
        self.stdout.flush()
        with data_folder.occupy(settings.DATA_DIR):
            if options["workers"] > 1:
                return workers.supervise(options["workers"], listener, host)
            return _serve(listener, as_worker=False)


def _migrate_in_another_process() -> None:
    """Migrating takes up to 40 MB, which a process never gives back."""
    command = [sys.executable, "-m", "klondike_site", "serve", "--migrate-only"]
    env = {**os.environ, "KLONDIKE_DATA_DIR": str(settings.DATA_DIR)}
    if status := subprocess.call(command, cwd=Path(__file__).parents[3], env=env):
        sys.exit(status)  # it has said why


def _serve(listener: socket.socket, as_worker: bool) -> None:
    # Importing Daphne installs Twisted's reactor, which no other command needs.
    from klondike_site.asgi import application
    from klondike_site.serving import server

    if as_worker:
        workers.when_orphaned(server.stop)
    server.run(application, listener)


def _check_settings(count: int) -> None:
    if count < 1:
        raise CommandError("--workers must be 1 or more.")
    if count > 1 and (connection.vendor != "postgresql" or not settings.REDIS_URL):
        raise CommandError(
            "Several workers need PostgreSQL to write at once and Redis to hear of each other's "
            "moves. Set DATABASE_URL and REDIS_URL, or leave out --workers."
        )
    if settings.SECURE_SSL_REDIRECT and not settings.TRUSTED_PROXIES:
        raise CommandError(
            "An https KLONDIKE_PUBLIC_URL needs a proxy in front to speak HTTPS. "
            "Set KLONDIKE_PROXIES to that proxy's address, such as 127.0.0.1."
        )
    if settings.REDIS_URL:
        try:
            redis.Redis.from_url(settings.REDIS_URL, socket_timeout=5).ping()
        except redis.RedisError as error:
            raise CommandError(
                f"Cannot reach Redis: {error} Start it, or fix REDIS_URL."
            ) from error


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=1024, dualstack_ipv6=host == "::"
        )
    except (OSError, OverflowError, ValueError) as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --port or --host."
        ) from error


def _own_addresses(host: str) -> list[str]:
    found = [address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips]
    names = [ip for ip in found if isinstance(ip, str)]
    if host == "::":
        ipv6 = [ip[0] for ip in found if isinstance(ip, tuple)]
        # A link-local address needs a zone, which browsers do not accept.
        names += [_bracketed(ip) for ip in ipv6 if not ip_address(ip).is_link_local]
    return names


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
