"""Runs the tests of the browser's pure modules. By themselves: node --test tests/js/*.test.js"""

import subprocess
from pathlib import Path

import pytest

from tests.backends import need, program

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_in_node(file):
    need(program("node"), "Install Node.js 20 or later to test the browser's modules.")
    command = [program("node"), "--test", "--test-reporter=spec", file]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
