"""What cutrope costs.

python -m tests.speed.cutrope REFERENCE_FOLDER        judging one script
python -m tests.speed.cutrope http://127.0.0.1:8000   from a player's move to its picture
"""

import json
import shutil
import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from scoring.core.values import Record
from scoring.cutrope import TASK
from scoring.cutrope.engine.masses import load_kernels

# A timer that is set in an animation frame runs once that frame has been painted.
WATCH_FOR_THE_CUT = """() => { window.cutShown = new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error("No cut rope was shown within 10 s.")), 10000);
  addEventListener("keydown", ({ timeStamp }) => requestAnimationFrame(function look() {
    if (document.querySelector(".is-cut")) setTimeout(() => resolve(performance.now() - timeStamp));
    else requestAnimationFrame(look);
  }), { once: true });
}) }"""


def measure(reference: Path) -> float:
    """Mean CPU milliseconds a script, over the conformance scripts that run on the 272 levels."""
    levels = {
        level.id: level for level in map(TASK.read, _lines(reference / "data/simverse/cutrope/test.jsonl"))
    }
    vectors = [
        vector
        for vector in _lines(reference / "conformance/cutrope.jsonl")
        if vector["id"] in levels and "answer" in vector and vector["expect"]["frames"]
    ]
    load_kernels()
    start = time.process_time()
    for vector in vectors:
        levels[vector["id"]].judge(vector["answer"])
    return (time.process_time() - start) * 1000 / len(vectors)


def action_to_picture(site: str, *, levels: int = 20) -> list[float]:
    """Milliseconds from a key press to the picture of its cut rope, on a running site's practice levels."""
    times: list[float] = []
    with sync_playwright() as playwright:
        browser = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        page = playwright.chromium.launch(executable_path=browser).new_page()
        page.goto(f"{site.rstrip('/')}/play/practice/cutrope/")
        page.get_by_role("button", name="Got it").click()
        for number in range(levels):
            page.get_by_text("Tap to start").wait_for()
            page.keyboard.press("Space")
            page.wait_for_timeout(1000 + 70 * number)  # so that some cuts meet a prefetch, as in real play
            if page.locator(".cutrope-keys").get_by_text("1", exact=True).is_visible():
                page.evaluate(WATCH_FOR_THE_CUT)
                page.keyboard.press("1")
                times.append(page.evaluate("window.cutShown"))
            page.goto(page.locator("#next").evaluate("(link) => link.href"))
    return times


def _lines(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


if __name__ == "__main__":
    if (source := sys.argv[1]).startswith("http"):
        found = action_to_picture(source)
        print(f"{len(found)} cuts: median {statistics.median(found):.0f} ms, slowest {max(found):.0f} ms")
    else:
        print(f"{measure(Path(source)):.1f} ms a script")
