"""When numba is loaded, and that it works without a cache. Each test needs a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

PRELUDE = "import sys; from tests.scoring.cutrope.records import DROP, level; drop = level(DROP)\n"
JUDGE = "print(drop.judge({'commands': 'cut_rope 0'}).status)\n"


def output_of(program, **environment):
    command = [sys.executable, "-c", PRELUDE + program]
    root = Path(__file__).parents[3]
    return subprocess.check_output(command, cwd=root, env=os.environ | environment, text=True).split()


def test_numba_is_not_loaded_until_a_script_runs():
    browse = "drop.page.cover(), drop.page.facts(), drop.page.defects(), drop.judge({'commands': 'snip'})\n"
    check = "print('numba' in sys.modules)\n"
    assert output_of(browse + check + JUDGE + check) == ["False", "passed", "True"]


def test_scripts_run_where_no_cache_can_be_written(tmp_path):
    (blocked := tmp_path / "a file").touch()
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(blocked / "cache"),
    }
    report = "from scoring.cutrope.engine import kernels; print(kernels.swing.stats.cache_path)"
    assert output_of(JUDGE + report, **nowhere) == ["passed", "None"]
