"""Takes every route and socket message on a large site. Exits with 1 if others notice one, memory
stays behind, or a case does not get the answer that shows it did its work."""

import argparse
import re
import sys
from collections.abc import Iterator

from django.core.management import call_command

from benchmarks.abuse.harness import new_server, report, watched
from benchmarks.abuse.watching import Result
from tests.accounts.provider import running_provider


def results(only: str) -> Iterator[Result]:
    env = {"KLONDIKE_SMTP_URL": "console", "KLONDIKE_METRICS_TOKEN": "sweep"}
    with new_server(**env) as server, running_provider() as issuer:
        from benchmarks.abuse.sweep.admin_cases import ADMIN_CASES
        from benchmarks.abuse.sweep.cases import CASES, LAST_CASES
        from benchmarks.abuse.sweep.large_site import large_site

        call_command("migrate", verbosity=0)
        site = large_site(issuer)
        with watched(server) as watcher:
            for case in [*CASES, *ADMIN_CASES, *LAST_CASES]:
                if re.search(only, str(case)):
                    result = watcher.watch(str(case), case.send(server.port, case.requests(site)))
                    result.expected = case.expected
                    yield result


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="a regular expression, such as 'GET /admin'")
    sys.exit(report(results(parser.parse_args().only)))
