import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from scoring.core.problems import InputError
from scoring.core.text import decode, numbered_lines, pack, parse_json, unpack


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_each_documented_encoding_is_read(encoding):
    text = '{"id": "lamp-000", "reply": "A 30° turn — or so.\\n$\\frac{1}{2}$ ±×÷ |---|"}\n'
    assert decode(text.encode(encoding), "f") == text


def test_symbols_in_a_short_table_do_not_pass_for_another_encoding():
    text = "id,actions,success\r\nai2thor00000,['Done'],✓\r\n"
    assert decode(text.encode(), "f") == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
@example("✓,±×÷\nlamp-000,30°")
def test_valid_utf_8_is_always_read_as_utf_8(text):
    assert decode(text.encode(), "f") == text


@given(st.text(st.characters(codec="utf-8")), st.sampled_from(["utf-16", "utf-16-le", "utf-16-be", "utf-32"]))
def test_any_text_is_read_in_the_wider_forms(text, encoding):
    assert decode(f"id,{text}".encode(encoding), "f") == f"id,{text}"


@given(st.text(st.characters(codec="cp1252", exclude_characters="\0")))
def test_any_windows_text_that_is_not_utf_8_is_read(text):
    assert decode(f"id,{text} 30°".encode("cp1252"), "f") == f"id,{text} 30°"


@given(st.text(st.characters(exclude_categories=())), st.sampled_from([1, 300]))
def test_packing_loses_nothing(text, times):
    assert unpack(pack(text * times)) == text * times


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
