import io
from xml.etree import ElementTree

from PIL import Image, ImageColor, ImageOps

from scoring.drawing import PALETTE, Drawing, Group, Rect, Text
from scoring.drawing.png import to_png
from scoring.drawing.svg import to_svg

# A square to the right of the origin: a clockwise turn takes it down, and the mirror then takes it up.
TURNED = Drawing(
    100, 100, [Group([Rect(10, -5, 10, 10, fill="bad")], at=(50, 50), scale=2, turn=90, mirrored=True)], "x"
)


def image(drawing):
    return Image.open(io.BytesIO(to_png(drawing)))


def test_png_turns_before_it_mirrors():
    assert image(TURNED).getpixel((50, 20)) == ImageColor.getrgb(PALETTE["bad"])
    assert image(TURNED).getpixel((50, 80)) == (255, 255, 255)


def test_svg_draws_what_png_draws(page):
    page.set_viewport_size({"width": 100, "height": 100})
    page.set_content(f'<body style="margin: 0">{to_svg(TURNED)}')

    shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")

    assert ImageOps.invert(shot).getbbox() == (40, 10, 60, 30)


def test_png_text_is_centred_and_turns():
    left, top, right, bottom = ImageOps.invert(
        image(Drawing(100, 100, [Group([Text((0, 0), "HHHH", size=20)], at=(50, 50), turn=90)], "x"))
    ).getbbox()

    assert bottom - top > 2 * (right - left)
    assert abs(left + right - 100) < 4
    assert abs(top + bottom - 100) < 4


def test_text_stays_text_in_svg():
    words = '</text><script>"&'
    root = ElementTree.fromstring(to_svg(Drawing(9, 9, [Text((0, 0), words + "\0")], words)))

    assert root.get("aria-label") == words
    assert [child.text for child in root] == [None, words + "\ufffd"]
