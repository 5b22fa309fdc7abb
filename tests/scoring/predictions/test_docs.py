import re
from pathlib import Path

from scoring.predictions import limits
from tests.scoring.predictions.uploads import rows_of

PAGE = (Path(__file__).parents[3] / "docs" / "formats.md").read_text(encoding="utf-8")


def test_every_example_is_read():
    examples = re.findall(r"```(?:jsonl?|csv)\n(.*?)```", PAGE, re.DOTALL)
    assert [[row.id for row in rows_of(example)] for example in examples] == [["lamp-000", "lamp-001"]] * 3


def test_the_limits_are_those_in_force():
    stated = dict(re.findall(r"\| `(MAX_\w+)` \| ([\d,]+) \|", PAGE))
    assert stated == {name: f"{value:,}" for name, value in vars(limits).items() if name.startswith("MAX_")}
