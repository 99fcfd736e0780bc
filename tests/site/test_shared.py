"""`{% shared %}`, and that the pages which use it still show each visitor their own things."""

import itertools
import re

import pytest
from django.template import Context, Template
from django.utils import translation
from django.utils.safestring import mark_safe

from tests.client import Api


def shared(content, values=""):
    source = f"{{% load i18n shared %}}{{% shared {values} %}}{content}{{% endshared %}}"
    template = Template(source)
    return lambda **context: template.render(Context(context))


def test_content_is_rendered_once_for_each_set_of_values_except_under_debug(settings):
    class Counter:
        numbers = itertools.count()

        def __str__(self):
            return str(next(self.numbers))

    render, counter = shared("{{ a }}{{ count }}", "a=b count"), Counter()
    assert [render(b=b, count=counter) for b in "xyx"] == ["x0", "y1", "x0"]
    settings.DEBUG = True
    assert render(b="x", count=counter) == "x2"


def test_content_sees_only_the_values_that_it_names():
    assert shared("{{ draw }}{{ user }}{{ csrf_token }}", "draw")(draw=3, user="ann") == "3"


def test_each_language_has_its_own():
    render = shared('{% translate "Monday" %}')
    with translation.override("de"):
        assert render() == "Montag"
    assert render() == "Monday"


def test_a_safe_string_does_not_unescape_an_equal_one():
    render = shared("{{ name }}", "name")
    assert (render(name=mark_safe("<b>")), render(name="<b>")) == ("<b>", "&lt;b&gt;")


@pytest.mark.parametrize("path", ["/daily/", "/leaderboards/"])
def test_a_board_is_current_and_marks_and_links_only_the_viewers_row(path, clock, account):
    def rows(viewer):
        found = re.findall(r"<tr([^>]*data-game.*?)</tr>", viewer.client.get(path).text, re.DOTALL)
        return [(re.search(r"/players/(\w+)", r)[1], "mine" in r, "Review" in r) for r in found]

    ann, bob = account("ann"), account("bob")
    ann.play(ann.start_daily(), "R")
    assert rows(ann) == [("ann", True, True)]
    assert rows(bob) == [("ann", False, False)]
    bob.win_daily()
    assert rows(bob) == [("bob", True, True), ("ann", False, False)]
    assert rows(Api()) == [("bob", False, False), ("ann", False, False)]


def test_the_dailys_page_needs_few_queries_for_one_who_has_yet_to_play(
    clock, account, django_assert_max_num_queries
):
    ann = account("ann")
    ann.win_daily("2026-06-09")
    ann.client.get("/daily/")
    with django_assert_max_num_queries(8):
        assert '<a class="won"' in ann.client.get("/daily/").text
    assert '<a class="won"' not in Api().client.get("/daily/").text
