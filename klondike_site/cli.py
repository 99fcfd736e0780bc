"""The `klondike` command: Django's own, with this site's settings."""

import gc
import os
import sys
from importlib.metadata import version

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, connection
from psycopg_pool import PoolTimeout

from klondike_site import data_folder, database

USAGE = """\
usage: klondike COMMAND [options]

  serve             Run the site
  createsuperuser   Make an admin
  issue_token       Print an API token for an account
  reset_link        Print a link with which a player can set a password
  demo              Have bots play some games, to fill a new site's boards
  backup, restore   Write the whole site to a file, or load one
  solve             Decide whether decks can be won
  play              Measure a player, ours or your own, on decks
  convert           Write deals in another program's format, or in ours
  export            Write every public game, with its log, as NDJSON
  verify            Replay every stored game and compare it with its stored result

`klondike COMMAND --help` explains one. `klondike help` lists Django's commands too.
`klondike --version` prints Klondike's version."""

# An operator may well run these before the first `serve`.
NEED_TABLES = ("createsuperuser", "demo", "issue_token", "reset_link", "restore")


def main() -> None:
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("klondike"))
        return
    gc.set_threshold(50_000)  # imports make many objects, and little garbage
    os.environ["DJANGO_SETTINGS_MODULE"] = "klondike_site.settings"
    try:
        django.setup()  # here, because Django would bury a bad setting under "Unknown command"
        if sys.argv[1] in NEED_TABLES:
            data_folder.migrate(settings.DATA_DIR)
        # Under another ASGI server, Django's own command makes the site.
        makes_site = sys.argv[1:] == ["migrate"] and not data_folder.has_tables()
        execute_from_command_line(["klondike", *sys.argv[1:]])
        if makes_site:
            data_folder.set_up_new_site()
    except ImproperlyConfigured as error:
        sys.exit(f"klondike: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as after `| head`. Python would complain again as it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except OperationalError as error:
        reason = database.why_unreachable() if isinstance(error.__cause__, PoolTimeout) else ""
        fix = "Check DATABASE_URL, and that PostgreSQL is running with that database"
        if connection.vendor == "sqlite":
            fix = f"Check the disk, and the files in {settings.DATA_DIR}"
        sys.exit(f"klondike: Cannot use the database: {reason or error}. {fix}.")
