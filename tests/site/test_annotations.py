"""What the newest Python needs of our code, checked on any Python."""

import ast

import pytest

from tests.server import ROOT


def names_in(annotation):
    return {node.id for node in ast.walk(annotation) if isinstance(node, ast.Name)}


def fields_that_hide_a_type(source):
    """From Python 3.14 annotations are read late, when `date: date` means the field itself.
    msgspec reads a Struct's to decode it and for the schema. Nothing reads a NamedTuple's."""
    for struct in ast.walk(ast.parse(source)):
        if isinstance(struct, ast.ClassDef) and "NamedTuple" not in map(ast.unparse, struct.bases):
            fields = [node for node in struct.body if isinstance(node, ast.AnnAssign)]
            types = {name for field in fields for name in names_in(field.annotation)}
            yield from (f"{struct.name}.{f.target.id}" for f in fields if f.target.id in types)


def test_a_field_that_hides_a_type_is_found():
    source = "class Day(Struct):\n    date: str\n    ends: date | None"
    assert [*fields_that_hide_a_type(source)] == ["Day.date"]


@pytest.mark.parametrize("package", ["accounts", "games"])
def test_no_field_hides_a_type(package):
    sources = [path.read_text() for path in (ROOT / package).rglob("*.py")]
    assert sources
    assert [field for source in sources for field in fields_that_hide_a_type(source)] == []
