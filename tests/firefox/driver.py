"""Drives a stock Firefox over WebDriver BiDi. Playwright can drive only its own build."""

import itertools
import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

from websockets.sync.client import connect

from tests.backends import need, wait_until
from tests.server import PATIENCE

PREFERENCES = {
    # So that it calls nobody but the test's server.
    "browser.aboutwelcome.enabled": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # So that a page has the focus, and stands still.
    "focusmanager.testmode": True,
    "ui.prefersReducedMotion": 1,
}


@contextmanager
def running_firefox(profile):
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    need(program, "This needs `firefox` on PATH. On Debian: apt-get install firefox-esr")
    chosen = PREFERENCES.items()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in chosen)
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    # A blank page would leave the focus in the address bar, and an about: page cannot be driven.
    command.append("data:text/html,Start")
    log = profile / "firefox.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True)
    try:
        found = wait_until(lambda: re.search(r"(ws://\S+)\n", log.read_text()) or process.poll())
        assert process.returncode is None, log.read_text()
        with connect(f"{found[1]}/session", max_size=None, open_timeout=PATIENCE) as connection:
            yield Firefox(connection)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)  # the program may be a script that starts it
        process.wait()


class Firefox:
    def __init__(self, connection):
        self.connection, self.ids, self.errors = connection, itertools.count(), []
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.getTree")["contexts"][0]["context"]
        self.call("session.subscribe", events=["log.entryAdded"], contexts=[self.tab])

    def call(self, method, **params):
        self.connection.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while "id" not in (answer := json.loads(self.connection.recv(PATIENCE))):
            if answer["params"]["level"] == "error":
                self.errors.append(answer["params"]["text"])
        assert "result" in answer, answer
        return answer["result"]

    def visit(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        target = {"context": self.tab}
        answer = self.call("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def wait_for(self, expression):
        return wait_until(lambda: self.evaluate(expression))

    def box(self, selector):
        """Waits for the element to be shown."""
        element = f"document.querySelector({json.dumps(selector)})"
        return self.wait_for(f"{element}?.getClientRects()[0]")

    def click(self, selector):
        self.press(self.point(selector), {"type": "pointerDown", "button": 0})

    def drag(self, selector, onto):
        self.press(self.point(selector), {"type": "pointerDown", "button": 0}, self.point(onto))

    def point(self, selector):
        box = self.box(selector)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return {"type": "pointerMove", "x": round(x), "y": round(y)}

    def press(self, *steps):
        steps = [*steps, {"type": "pointerUp", "button": 0}]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.call("input.performActions", context=self.tab, actions=[mouse])
