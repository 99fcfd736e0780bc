"""Races in the browser, set up through the API."""

from playwright.sync_api import expect

# Headless Chromium never hides a tab, so this stands in for that, and counts the tones played.
TAB = """
Object.defineProperty(document, "hidden", {
  configurable: true,
  get: () => sessionStorage.hidden === "true",
});
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...times) {
  if (document.hidden) sessionStorage.tones = Number(sessionStorage.tones ?? 0) + 1;
  start.apply(this, times);
};
"""


def as_guest(table):
    table.page.add_init_script(TAB)
    table.page.request.get("/")  # for the CSRF cookie
    table.post("/guest/")
    return table


def set_hidden(table, hidden):
    table.page.evaluate(
        """hidden => {
          sessionStorage.hidden = hidden;
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def lobby(table, *others, **options):
    """Opens a room that the table's guest hosts, with these API clients in it. Gives its code."""
    code = as_guest(table).post("/api/v1/races/", **options).json()["code"]
    for other in others:
        other.post(f"races/{code}/join/").raise_for_status()
    table.page.goto(f"/race/{code}/")
    expect(table.page.locator("#seats li")).to_have_count(1 + len(others))
    return code


def next_held(table, held):
    while not held:
        table.page.evaluate("() => new Promise(requestAnimationFrame)")
    return held.pop(0)
