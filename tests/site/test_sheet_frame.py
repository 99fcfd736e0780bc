"""The server renders a page as the last one looked, so that nothing flashes before scripts run."""

import re

import pytest

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_is_enough]


@pytest.mark.parametrize(
    ("path", "cookies", "view", "covered"),
    [
        ("/", {}, "table", False),
        ("/sheet/", {"klondike_view": "table"}, "sheet", False),
        ("/", {"klondike_view": "sheet", "klondike_covered": "false"}, "sheet", False),
        ("/", {"klondike_view": "sheet", "klondike_covered": "true"}, "sheet", True),
        ("/nowhere/", {"klondike_covered": "true"}, "sheet", True),
    ],
)
def test_a_page_keeps_the_view_and_the_cover(client, path, cookies, view, covered):
    client.cookies.load(cookies)
    root = re.search(r"<html[^>]*>", client.get(path).text)[0]
    assert (f'data-view="{view}"' in root, "data-covered" in root) == (True, covered)
