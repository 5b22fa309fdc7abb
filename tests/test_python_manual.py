import re
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs/python.md"


def test_the_examples_run_and_print_what_their_comments_say(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^```python\n(.*?)^```", PAGE.read_text(), re.MULTILINE | re.DOTALL)
    assert examples
    names = {}
    for example in examples:
        exec(example, names)
        said = re.findall(r"^\s*print\(.*\)  # (.*)", example, re.MULTILINE)
        assert capsys.readouterr().out.splitlines() == said
