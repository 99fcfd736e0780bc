"""Prepared statements give what the ORM would."""

from accounts.models import Player
from accounts.prepared import select
from games.models import Game
from tests import factories


def test_rows_are_written_and_read_as_by_the_orm(api):
    Player.objects.update(preferences={"felt": ["green", None]})
    factories.ranked_game(api.player)
    for model in (Game, Player):
        expected = model.objects.get()
        [found] = select(model, "id = %s", expected.pk)
        for field in model._meta.concrete_fields:
            value, usual = field.value_from_object(found), field.value_from_object(expected)
            assert (value, type(value)) == (usual, type(usual))
    assert select(Game, "public_id = %s", "' OR ''='") == []
