"""People come before batch work."""

import os
from contextlib import suppress
from pathlib import Path

BATCH_NICENESS = 10  # about a tenth of a contested core, and all of an idle one


def give_way_to_pages() -> None:
    """Lower this process's priority for good, so that it takes the CPU time which requests leave."""
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, 0, max(os.nice(0), BATCH_NICENESS))
        if os.getsid(0) == os.getpid():  # Linux may share time among sessions first, and this one is ours
            Path("/proc/self/autogroup").write_text(str(BATCH_NICENESS))
