"""Finds Chromium. Run as a program, it fetches one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

ADVICE = "No Chromium: put `chromium` on PATH, or run `.venv/bin/playwright install chromium`."
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
# The shell comes first: it draws no window round the page, which saves a third of the CPU.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]


def find_chromium(playwright):
    names = [*NAMES, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, names)), None)


def fetch_chromium():
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"])
        for package in ("chromium-headless-shell", "chromium"):
            if subprocess.run(["apt-get", "install", "-qq", "-y", package]).returncode == 0:
                return
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])


if __name__ == "__main__" and not any(map(shutil.which, NAMES)):
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            fetch_chromium()
