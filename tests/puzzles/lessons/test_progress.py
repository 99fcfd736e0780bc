"""The lessons' routes and pages, as a player works through them."""

from django.test import Client

from games.puzzles.queries.lessons import Progress
from games.puzzles.rules.lessons.course import BASICS, LESSONS, STRATEGY
from tests.events.organising import ok
from tests.overview.test_places import links_of, main_of, text_of


def test_a_lesson_is_done_once_and_for_its_player_alone(account, clock):
    ann, bob = account("ann"), account("bob")
    first = ok(ann.post("lessons/twins/done/"))
    assert first["themes"] == ["wrong_twin"]
    clock.shift(60)
    assert ok(ann.post("lessons/twins/done/")) == first
    listed = ok(ann.get("lessons/"))["results"]
    assert [each["slug"] for each in listed] == list(LESSONS)
    assert [each for each in listed if each["done_at"]] == [first]
    assert not any(each["done_at"] for each in ok(bob.get("lessons/"))["results"])


def test_there_is_no_lesson_of_another_name(account):
    ann = account("ann")
    assert ann.post("lessons/first-game/done/").status_code == 404
    assert ann.client.get("/lessons/poker/").status_code == 404


def test_the_next_lesson_follows_the_furthest_and_then_fills_gaps():
    def next_after(*lessons):
        return Progress(dict.fromkeys(each.slug for each in lessons)).next

    assert next_after() is BASICS[0]
    assert next_after(BASICS[0], STRATEGY[0]) is STRATEGY[1]
    assert next_after(BASICS[0], *STRATEGY) is BASICS[1]
    assert next_after(*LESSONS.values()) is None


def test_the_list_leads_from_the_rules_to_a_game(account):
    ann = account("ann")
    assert "Start the first lesson" in text_of(ann.client, "/lessons/")
    ann.post("lessons/foundations/done/")
    assert "Lessons done: 1 of 12 Next lesson" in text_of(ann.client, "/lessons/")
    ann.post("lessons/stock/done/")
    assert "Lessons done: 2 of 12 Play your first game" in text_of(ann.client, "/lessons/")


def test_the_tips_lead_to_the_lessons_on_strategy(db):
    links = links_of(main_of(Client(), "/rules/"))
    assert {"/lessons/", *(f"/lessons/{each.slug}/" for each in STRATEGY)} < links
