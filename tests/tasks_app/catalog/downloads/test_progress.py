import sys

import pytest

from tasks_app.catalog.downloads.progress import progress, size_in_words


@pytest.mark.parametrize(
    ("size", "words"),
    [(999, "999 bytes"), (1500, "1.5 kB"), (999_999, "1.0 MB"), (360_000_000, "360.0 MB"), (2e9, "2.0 GB")],
)
def test_sizes_are_put_in_words(size, words):
    assert size_in_words(size) == words


def test_a_log_gets_a_few_plain_lines(said, capsys):
    with progress(500, said.append) as advance:
        for _ in range(500):
            advance(1)
    assert said == [f"Fetched {step}00 bytes of 500 bytes ({step * 20}%)." for step in range(1, 5)]
    assert capsys.readouterr().err == ""


def test_a_terminal_gets_a_bar(said, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress(500, said.append) as advance:
        advance(250)
    assert "0%|" in capsys.readouterr().err
    assert said == []
