"""Times the table in Chromium with the CPU slowed four times."""

from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.serving import report, running_site
from tests.browser.chromium import FLAGS, find_chromium
from tests.browser.table import DESKTOP, Table, phone
from tests.decks import EASY, EASY_WIN, OPENING

# A gesture's delay runs from the input event to the first frame in which a card has a new place.
PROBE = """() => {
  Object.assign(window, {delays: [], tasks: []});
  let gestureAt = 0;
  for (const type of ["pointerdown", "pointerup"]) {
    addEventListener(type, (event) => { gestureAt = event.timeStamp; }, true);
  }
  new MutationObserver((changes) => {
    const from = gestureAt;
    if (!from || !changes.some((c) => c.oldValue !== c.target.dataset.pile)) return;
    gestureAt = 0;
    requestAnimationFrame(() => delays.push((performance.now() - from) / 1000));
  }).observe(board, {subtree: true, attributeFilter: ["data-pile"], attributeOldValue: true});
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({type: "longtask"});
}"""


def long_tasks(table: Any, during: str) -> None:
    table.page.wait_for_timeout(300)
    tasks = table.page.evaluate("tasks.splice(0)")
    print(f"  tasks over 50 ms {during}: {len(tasks)} {tasks or ''}")


def measure(table: Any) -> None:
    page = table.visit().page
    table.deal(OPENING)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.wait_for_timeout(1000)
    page.evaluate(PROBE)
    for turn in range(80):
        spot = table.centre("stock") if turn % 2 else table.point("7H")
        page.mouse.click(*spot, delay=80)  # as long as a finger rests
        page.wait_for_timeout(300)
    delays = page.evaluate("delays.splice(0)")
    report(f"  gesture to moving card (worst {1000 * max(delays):.0f} ms)", delays)
    long_tasks(table, "while tapping")
    for column in "4343434343":
        table.lift("7H", table.centre("7"))
        page.mouse.move(*table.centre(column), steps=30)
        page.mouse.up()
    long_tasks(table, "while dragging")

    table.deal(EASY)
    for move in EASY_WIN[:-1]:
        table.play(move)
    page.locator("canvas.cascade").wait_for()
    page.evaluate("tasks.length = 0")
    page.wait_for_timeout(10_000)
    long_tasks(table, "in the cascade")


if __name__ == "__main__":
    with running_site() as server, sync_playwright() as playwright:
        server.guest().new_game(deal="winnable", max_recycles=9)  # waits for the solver to warm up
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)
        browser.new_page().wait_for_timeout(20_000)  # and lets it stock up, to have the CPU alone
        for name, device in (("1440×900", DESKTOP), ("390×844", phone())):
            print(name)
            measure(Table(browser.new_context(base_url=server.url, **device).new_page()))
