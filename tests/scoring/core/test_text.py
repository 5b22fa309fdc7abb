import pytest

from scoring.core.problems import InputError
from scoring.core.text import decode, numbered_lines, parse_json


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_the_encoding_is_told_from_the_first_bytes(encoding):
    assert decode("a 30° turn".encode(encoding), "f") == "a 30° turn"


def test_undecodable_text_is_named_with_its_line():
    with pytest.raises(InputError, match="f, line 2: This is not valid UTF-8"):
        decode(b"one\n\xff", "f")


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
