import pytest

from scoring.core.problems import InputError
from scoring.core.text import decode, numbered_lines, parse_json


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_each_documented_encoding_is_read(encoding):
    text = '{"id": "lamp-000", "reply": "A 30° turn — or so.\\n$\\frac{1}{2}$ ±×÷ |---|"}\n'
    assert decode(text.encode(encoding), "f") == text


def test_symbols_in_a_short_table_do_not_pass_for_another_encoding():
    text = "id,actions,success\r\nai2thor00000,['Done'],✓\r\n"
    assert decode(text.encode(), "f") == text


def test_what_is_not_text_is_named():
    with pytest.raises(InputError, match="f: This is not text"):
        decode(b"one\n\x81\xff\x81", "f")


def test_only_a_line_feed_ends_a_line():
    assert list(numbered_lines("a\u2028b\r\n\n\ufeffc")) == [(1, "a\u2028b"), (3, "c")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": "b', "line 5: The JSON is cut off"),
        ('{\n"a" 1}', "line 6: This is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("1" * 5000, "number too long"),
    ],
    ids=["cut", "invalid", "deep", "long"],
)
def test_bad_json_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        parse_json(text, "f", 5)
