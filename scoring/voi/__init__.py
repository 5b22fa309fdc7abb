"""voi: place pieces whose overlaps cancel, so that they make a silhouette."""

from scoring.core.benchmarks import SIMVERSE
from scoring.core.task import Baseline, Practice, Task
from scoring.voi.generate import generate, generate_one
from scoring.voi.level import VoiLevel
from scoring.voi.pieces import Placement
from scoring.voi.play import PLAY
from scoring.voi.rules import RULES, write_answer

TASK = Task(
    name="voi",
    title="Silhouette",
    benchmark=SIMVERSE,
    summary="Turn and place pieces whose overlaps cancel, until they make the target’s silhouette.",
    rules=RULES,
    rules_version=1,
    read=VoiLevel,
    signature=frozenset({"gridSize", "inventory"}),
    answer_example=write_answer([Placement("S1", 90, "V1", (1, 3)), Placement("S2", 0, "V3", (2, 4))]),
    facets={"tier": "Tier", "pieces": "Pieces needed", "board": "Board size"},
    score_meaning="the overlap with the target (intersection over union), so a near miss scores near 1",
    chance="the right number of pieces, picked and placed at random",
    caveat=(
        "An exact solution passes here even where SimVerse’s own scorer fails it for a hairline seam between "
        "two slanted edges, so a pass rate can be a little higher than that scorer’s."
    ),
    cost_ms=0.1,
    play=PLAY,
    practice=Practice(
        version=1,
        count=100,
        generate=generate,
        generate_one=generate_one,
        random=Baseline(
            "Picks the right number of pieces and places them at random.",
            lambda level, random: write_answer(level.search.random_guess(level.needed, random)),
        ),
        heuristic=Baseline(
            "Keeps adding whichever piece leaves the least area wrong, and never takes one back.",
            lambda level, _: write_answer(level.search.greedy_guess(level.needed)),
        ),
        solver=Baseline(
            "Searches for pieces whose corners account for those of the silhouette.",
            lambda level, _: write_answer(level.search.fewest_pieces(level.needed) or []),
        ),
    ),
)
