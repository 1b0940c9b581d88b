"""The labelling cycle: fetch a task and answer it."""

import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from playwright.sync_api import sync_playwright

from tests.benchmarks.speed.meter import repeated, show, spread

PRESS = """() => new Promise((done) => {
    const start = performance.now();
    const drawn = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    new MutationObserver((_, observer) => (observer.disconnect(), drawn()))
        .observe(document.getElementById("card"), { childList: true });
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "s", code: "KeyS", bubbles: true }));
})"""
LOADED = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def cycle(person, queue="labeling"):
    task = person.api("POST", f"projects/open/queues/{queue}/next/")
    answer = {"label": random.choice("HSSSSSDF"), "reason": "A ruling." * (queue == "arbitration")}
    person.api("PUT", f"tasks/{task['id']}/answer/", answer)


def later_stages(lead, count):
    for queue in ("arbitration", "spot-check"):
        show("API", f"{queue} cycle", spread(repeated(partial(cycle, lead, queue), count)))


def alone(annotator, count):
    show("API", "labelling cycle", spread(repeated(lambda: cycle(annotator), count)))


def together(annotators, count):
    start = time.perf_counter()
    with ThreadPoolExecutor(len(annotators)) as pool:
        list(pool.map(lambda annotator: repeated(lambda: cycle(annotator), count), annotators))
    rate = len(annotators) * count / (time.perf_counter() - start)
    show("API", f"{len(annotators)} annotators at once", f"{rate:7.0f} labels a second")


def during(what, work, annotator, pause):
    """A cycle every `pause` seconds for as long as `work` takes."""
    with ThreadPoolExecutor(1) as pool:
        other, seconds = pool.submit(work), []
        while not other.done() or len(seconds) < 2:
            seconds += repeated(lambda: cycle(annotator), 1)
            time.sleep(pause)
        other.result()
    show("API", f"labelling cycle during {what}", f"{spread(seconds)}, {max(seconds) * 1000:.0f} ms at most")


def in_the_browser(annotator):
    site = f"http://127.0.0.1:{annotator.port}"
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
        cookies = {"reviewbench_session": annotator.session, "reviewbench_csrf": "x" * 32}
        page.context.add_cookies(
            [{"name": name, "value": value, "url": site} for name, value in cookies.items()]
        )
        page.goto(f"{site}/p/open/work/labeling/")
        page.wait_for_selector("[data-task]")
        show("browser", "first load of the labelling page", f"{page.evaluate(LOADED) / 1000:7.0f} kB")
        seconds = [(page.wait_for_timeout(400), page.evaluate(PRESS) / 1000)[1] for _ in range(20)]
        show("browser", "key press to the next comment", spread(seconds))
