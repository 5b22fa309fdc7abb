"""How people play cutrope: the server simulates, and the browser shows a short reel of frames at a time.

The browser sends its whole log after each move and every 24 frames, one request at a time. The server keeps
nothing between requests: it simulates from the start, and replies with the 60 frames after the log's last.
Until the reply comes, the picture eases to a halt. At 200 ms of latency that is about 0.2 s after a cut.

A run ends when it is won or lost, or 3 s after the last move if nothing can be worked again and the candy
will never arrive.
"""

from scoring.core.play import Play, Steps
from scoring.cutrope.play import reels, things
from scoring.cutrope.play.log import read_log, write_script
from scoring.cutrope.rules import write_answer

_HOW = (
    "Get the candy into the creature’s mouth within 30 seconds. Stars on the way raise your score.",
    "Swipe across a rope to cut it. Tap the candy’s bubble, a pump or a gravity switch. "
    "Drag a peg along its rail.",
    "With a keyboard, Space starts, and each thing shows its key.",
    "Hats, bouncers and pegs in dashed circles work by themselves. Each level lists what its things do.",
)

PLAY = Play(
    element="cutrope-player",
    setup=reels.setup,
    preview=reels.whole,
    steps=Steps(
        view=reels.upcoming,
        answer=lambda level, log: write_answer(write_script(reels.start_of(level), read_log(log).moves)),
    ),
    tutorial=(*_HOW, "Space pauses, Undo goes back to just before your last move, and Slow gives you time."),
    baseline_tutorial=(*_HOW, "Nothing moves until you tap to start. You have one run."),
    rules=things.RULES,
    notes=things.notes,
    label="live play",
    comparable=False,
    fastest_seconds=1,
)
