"""Playing cutrope in a browser whose clock moves only when it is told to."""

import math

from playwright.sync_api import expect

from scoring.core.benchmarks import PRACTICE
from scoring.cutrope.play.handles import handles_of
from scoring.cutrope.play.log import write_script
from scoring.cutrope.practice.plans import Move
from tasks_app.catalog.ingest import Origin, ingest_edition
from tests.browser.play import helpers
from tests.scoring.cutrope.records import moves_of, start
from tests.support.factories import dataset, records

TICK_MS = 16  # just under a frame, so that none is jumped
STATE = """() => [document.querySelector("#player")?.dataset.phase ?? "over",
  Number(document.querySelector(".cutrope-board")?.dataset.frame)]"""


def store(slug):
    """An edition of one level, so that a baseline attempt gets it too."""
    if slug.startswith("rope-"):
        return helpers.store_levels("simverse", "cutrope", [slug])
    data = dataset(cutrope=[record for record in records("cutrope", 60) if record["level_id"] == slug])
    ingest_edition(PRACTICE.slug, PRACTICE, data, {"cutrope": Origin("tests", True)})
    return helpers.stored_level(PRACTICE.slug, "cutrope")


class Keys:
    def __init__(self, page):
        self.page = page


class Table:
    def __init__(self, page, site, level, hand):
        self.page, self.site, self.level, self.hand = page, site, level, hand(page)
        moves = moves_of(level.problem.layout, level.problem.solution()["commands"])
        self.solution = [
            Move(frame, "pop_bubble" if "bubble" in action else action) for frame, action in moves
        ]
        self.misplay = self.solution[:1]
        self._made = {}
        page.clock.install()

    @property
    def frame(self):
        return self.page.evaluate(STATE)[1]

    def practise(self):
        helpers.open_practice(self.page, self.site, self.level)
        return self._stop_the_clock()

    def start_baseline(self):
        self.page.clock.resume()
        helpers.start_baseline(self.page, self.site, self.level.level_set.edition.slug, "cutrope")
        return self._stop_the_clock()

    def _stop_the_clock(self):
        expect(self.page.get_by_text("Tap to start", exact=True)).to_be_visible()
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 600)
        return self

    def run_to(self, goal):
        """Starts the run if it is waiting. Stops early if it ends."""
        for _ in range(5000):
            phase, frame = self.page.evaluate(STATE)
            if phase == "waiting":
                self._start()
            elif phase == "over" or (phase == "playing" and frame >= goal):
                return self
            elif phase == "playing" and goal - frame > 3:  # several frames to one picture, which is quicker
                self.page.clock.fast_forward(TICK_MS * min(goal - frame - 2, 6))
            elif phase == "playing":
                self.page.clock.run_for(TICK_MS)
        raise AssertionError(f"The run is stuck in frame {frame}, {phase}")

    def watch_to_the_end(self):
        """A baseline's page is replaced as the run ends, so the last step is taken blind."""
        end = self.level.problem.judge(self.level.problem.solution()).detail["frames"]
        self.run_to(end - 1).page.clock.run_for(3 * TICK_MS)

    def skip(self):
        skip = helpers.button(self.page, "Skip to end")
        skip.press("Enter") if isinstance(self.hand, Keys) else self.hand.tap(helpers.middle(skip))

    def play(self, moves):
        for frame, action in moves:
            self.run_to(frame)
            self._made = {at: made for at, made in self._made.items() if at < frame}
            self._press(action) if isinstance(self.hand, Keys) else self._touch(frame, action)
            self._made[frame] = action
        return self

    def on_screen(self, point):
        return helpers.on_screen(self.page.locator(".cutrope-sheet"), *point)

    def _start(self):
        if isinstance(self.hand, Keys):
            self.page.keyboard.press("Space")
        else:
            self.page.locator(".cutrope-board").scroll_into_view_if_needed()
            self.hand.tap(self.on_screen((620, 540)))

    def _press(self, action):
        handles = helpers.game_data(self.page)["setup"]["handles"]
        (key,) = next(handle["keys"] for handle in handles if handle["action"] == action)
        expect(self.page.locator(".cutrope-keys").get_by_text(key, exact=True)).to_be_visible()
        self.page.keyboard.press(key.lower())

    def _touch(self, frame, action):
        problem = self.level.problem
        run = start(problem.layout, write_script(problem.initial_world, list(self._made.items())))
        handle = next(handle for handle in handles_of(run.world) if handle.action == action)
        for _ in range(frame):
            run.step()
        if handle.gesture == "tap":
            self.hand.tap(self.on_screen(handle.place()[0]))
            return
        (x1, y1), (x2, y2) = handle.place()[:2]
        angle = math.atan2(y2 - y1, x2 - x1)
        ends = [
            ((x1 + x2) / 2 - reach * math.sin(angle), (y1 + y2) / 2 + reach * math.cos(angle))
            for reach in (-90, 70)
        ]
        self.hand.drag(*map(self.on_screen, ends))
