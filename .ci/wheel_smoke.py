"""Installs the package in an environment of its own, away from the checkout, and plays a move."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

ROOT = Path(__file__).resolve().parent.parent


def fetch(url: str, body: object = None, token: str = "") -> bytes:
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Token {token}"} if token else {}
    with urlopen(Request(url, data, headers), timeout=60) as response:
        return bytes(response.read())


def check(site: str) -> None:
    assets = re.findall(r'"(/static/[^"]+)"', fetch(f"{site}/").decode())
    assert any(asset.endswith(".js") for asset in assets), "the home page loads no script"
    for path in ("/healthz", "/rules/", "/offline/", *assets):
        assert fetch(site + path), f"{path} is empty"
    with urlopen(Request(f"{site}/rules/", headers={"Accept-Language": "de"}), timeout=60) as page:
        assert b"Regeln" in page.read(), "the wheel has no translations"

    def post(route: str, body: object, token: str = "") -> Any:
        return json.loads(fetch(f"{site}/api/v1/{route}", body, token))

    token = post("guests/", {})["token"]
    game = post("games/", {}, token)
    assert post(f"games/{game['id']}/moves/", {"seq": 1, "move": "D"}, token)["seq"] == 1


def uv(*arguments: Path | str) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


def main(folder: Path) -> None:
    uv("venv", "--python", sys.executable, folder / "venv")
    uv("build", "--python", sys.executable, "--wheel", "--out-dir", folder, ROOT)
    [wheel] = folder.glob("*.whl")
    uv("pip", "install", "--python", folder / "venv", "-c", ROOT / "constraints.txt", wheel)

    # Nothing here waits for the solver, so its process is stopped before it has compiled.
    klondike = folder / "venv/bin/klondike"
    env = {**os.environ, "KLONDIKE_DATA_DIR": str(folder / "data"), "PYTHONPATH": ""}
    command: list[Path | str] = [klondike, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE) as server:
        try:
            lines = (re.search(rb"http://[\d.:]+", line) for line in server.stdout or ())
            check(next(filter(None, lines))[0].decode())
        finally:
            server.terminate()
    subprocess.run([klondike, "verify"], cwd=folder, env=env, check=True)
    print("The installed wheel serves the site.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
