import pytest
from django.core.management import CommandError, call_command

from games.engine import WRITERS
from tests.engine.test_formats import DATA, SAMPLES


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_goes_out_to_a_format_and_back(capsys, tmp_path, name):
    call_command("convert", "--to", name, DATA / "formats/with-header.csv")
    (file := tmp_path / "deals").write_text(capsys.readouterr().out)
    call_command("convert", "--to", "deck", file)
    assert capsys.readouterr().out == SAMPLES["decks.txt"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_be_saved_in_the_usual_encodings(capsys, tmp_path, encoding):
    text = SAMPLES["with-header.csv"].replace("first", "première")
    (file := tmp_path / "deals.csv").write_text(text, encoding=encoding)
    call_command("convert", "--to", "pysol", file)
    assert capsys.readouterr().out == SAMPLES["boards.pysol.txt"]


@pytest.mark.parametrize(
    "command", ["convert --to deck", "solve --draw 1", "play --player blind --draw 1"]
)
def test_an_empty_file_says_that_it_held_no_deal(tmp_path, command):
    (file := tmp_path / "empty").touch()
    with pytest.raises(CommandError, match="held no deal"):
        call_command(*command.split(), file)
