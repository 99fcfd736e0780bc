"""What the site assumes of Python and its libraries. .ci/other-versions runs these at both ends
of the ranges that pyproject.toml declares."""

import ast

import pytest
from openskill.models import PlackettLuce

from tests.server import ROOT


def names_in(annotation):
    return {node.id for node in ast.walk(annotation) if isinstance(node, ast.Name)}


def test_no_field_of_a_message_hides_a_type():
    """From Python 3.14 annotations are read late, when `date: date` means the field itself."""
    hidden = []
    for path in (*ROOT.glob("games/protocol/*.py"), *ROOT.glob("games/messages/*.py")):
        for struct in ast.parse(path.read_text()).body:
            if isinstance(struct, ast.ClassDef):
                fields = [node for node in struct.body if isinstance(node, ast.AnnAssign)]
                types = {name for field in fields for name in names_in(field.annotation)}
                hidden += [f"{struct.name}.{f.target.id}" for f in fields if f.target.id in types]
    assert hidden == []


def changes(skills, ranks):
    model = PlackettLuce()
    after = model.rate([[model.rating(mu, 5)] for mu in skills], ranks=ranks)
    return [new.mu - mu for [new], mu in zip(after, skills, strict=True)]


def test_a_tie_moves_equals_alike():
    assert changes([25, 25], [1.0, 1.0]) == pytest.approx([0, 0])
    first, second, last = changes([25, 25, 25], [1.0, 1.0, 3.0])
    assert first == pytest.approx(second)
    assert first > 0 > last
