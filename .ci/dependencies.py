"""Prints a checksum of the declared dependencies and their pins, and of no other setting."""

import json
import tomllib
from hashlib import sha256
from pathlib import Path

root = Path(__file__).resolve().parent.parent
project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
declared = [project[key] for key in ("requires-python", "dependencies", "optional-dependencies")]
pins = [line for line in (root / "constraints.txt").read_text().splitlines() if line[:1].isalnum()]
print(sha256(json.dumps([declared, pins]).encode()).hexdigest())
