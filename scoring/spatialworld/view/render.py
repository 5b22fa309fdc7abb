"""From a view to its frame."""

import math
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scoring.spatialworld.view import signs
from scoring.spatialworld.view.frame import Frame, Rectangle, Region
from scoring.spatialworld.view.labels import INK, Layout, draw_leader, tag, text_size
from scoring.spatialworld.view.mesh import block
from scoring.spatialworld.view.raster import NOBODY, Raster, rasterise
from scoring.spatialworld.view.view import NEAR, Label, Pinhole, Solid, View

QUALITY = 88
MAX_LABELS = 7
SMALL = 150 * 150  # pixels: a tag stands beside a smaller object, and on a larger one
GLIMPSE = 40  # pixels: fewer do not show what an object is
SEEN_THROUGH = 170  # of 255
UNCLICKABLE = "#1d5fa8"


@dataclass(frozen=True, slots=True)
class _Sighting:
    label: Label
    box: Rectangle | None
    anchor: tuple[int, int]

    @property
    def area(self) -> int:
        return self.box.area if self.box else 0


def render(view: View, *, labels: bool = True) -> Frame:
    camera = view.camera
    raster = rasterise(camera, [solid.mesh for solid in view.solids], view.visibility)
    _show_hidden(view, raster)
    layout = Layout(camera.width, camera.height)
    if view.caption:
        signs.draw_caption(raster.picture, layout, view.caption)
    if view.inset is not None:
        signs.draw_inset(raster.picture, layout, view.inset)
    if view.marker:
        signs.draw_marker(raster.picture, layout, camera, view.marker)
    regions = _draw_labels(raster.picture, layout, _sightings(view, raster) if labels else [])
    encoded = BytesIO()
    raster.picture.save(encoded, "JPEG", quality=QUALITY)
    return Frame(encoded.getvalue(), "image/jpeg", camera.width, camera.height, regions)


def warm_up() -> None:
    """Compile the rasteriser, or load it from disk, so that the first player does not wait for it."""
    cube = Solid(block((-1, -1, 2), (1, 1, 3), INK), Label("cube", "Cube"))
    render(View(Pinhole((0, 0, 0), 0, 0, 64, 48, 40), [cube]))


def _show_hidden(view: View, raster: Raster) -> None:
    """The world models let an agent reach through furniture, so the picture lets it see through too."""
    shown: list[int] = []
    for index, solid in enumerate(view.solids):
        if not solid.shows_through or np.count_nonzero(raster.owners == index) >= GLIMPSE:
            continue
        if (window := _window(view.camera, solid)) is None:
            continue
        alone = rasterise(view.camera.cropped(window), [solid.mesh])
        covered = alone.owners != NOBODY
        mask = Image.fromarray(covered * np.uint8(SEEN_THROUGH))
        raster.picture.paste(alone.picture, window[:2], mask)
        owners = raster.owners[window.top : window.bottom, window.left : window.right]
        owners[covered & ~np.isin(owners, shown)] = index
        shown.append(index)


def _window(camera: Pinhole, solid: Solid) -> Rectangle | None:
    """The part of the picture that a solid may cover."""
    pixels = _pixels(camera, solid)
    (left, top), (right, bottom) = pixels.min(axis=0), pixels.max(axis=0) + 1
    return Rectangle(int(left), int(top), int(right), int(bottom)) if right - left > 1 else None


def _pixels(camera: Pinhole, solid: Solid) -> NDArray[np.int64]:
    """Where a solid's corners fall, or the nearest places inside the picture."""
    corners = camera.project(solid.mesh.corners.reshape(-1, 3) if solid.mesh.corners.size else [camera.eye])
    middle = np.array([camera.width, camera.height]) / 2
    pixels = middle + (corners[:, :2] - middle * corners[:, 2:]) / np.maximum(corners[:, 2:], NEAR)
    return np.asarray(np.clip(pixels, 0, 2 * middle - 1), np.int64)


def _sightings(view: View, raster: Raster) -> list[_Sighting]:
    sightings = []
    for index, solid in enumerate(view.solids):
        if solid.label is None:
            continue
        seen = raster.owners == index
        if seen.any():
            sightings.append(_Sighting(solid.label, *_extent(seen)))
        elif solid.label.clickable:
            column, row = _pixels(view.camera, solid).mean(axis=0)
            sightings.append(_Sighting(solid.label, None, (int(column), int(row))))
    return sightings


def _extent(seen: NDArray[np.bool_]) -> tuple[Rectangle, tuple[int, int]]:
    """The box round some pixels, and one of them near their middle."""
    rows = np.flatnonzero(seen.any(axis=1))
    columns = np.flatnonzero(seen[rows[0] : rows[-1] + 1].any(axis=0))
    box = Rectangle(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)
    filled = seen[rows, box.left : box.right].sum(axis=1, dtype=np.int16).cumsum()
    row = int(rows[np.searchsorted(filled, filled[-1] / 2)])
    along = np.flatnonzero(seen[row])
    return box, (int(along[len(along) // 2]), row)


def _worth_naming(picture: Image.Image, sightings: list[_Sighting]) -> list[_Sighting]:
    """By priority; then the middle of the picture before its edges. What is hidden comes last."""
    middle = picture.width / 2, picture.height / 2
    named = [one for one in sightings if one.label.priority is not None]
    named.sort(key=lambda one: (one.box is None, one.label.priority, math.dist(one.anchor, middle)))
    return named[:MAX_LABELS]


def _draw_labels(picture: Image.Image, layout: Layout, sightings: list[_Sighting]) -> tuple[Region, ...]:
    small = [sighting.box for sighting in sightings if sighting.box and sighting.area < SMALL]
    placed: dict[str, tuple[Image.Image, Rectangle]] = {}
    for sighting in sorted(_worth_naming(picture, sightings), key=lambda one: (one.box is None, one.area)):
        label, (column, row) = sighting.label, sighting.anchor
        words = tag(text_size(picture), label.name, label.note, INK if label.clickable else UNCLICKABLE)
        wanted = sighting.box.top if sighting.box in small else row
        if place := layout.place(words.size, (column, wanted), small):
            draw_leader(picture, place, sighting.anchor)
            placed[label.id] = words, place
    places = {name: signs.stamp(picture, words, *place[:2]) for name, (words, place) in placed.items()}
    regions = [
        Region(one.label.id, one.label.text, box, places.get(one.label.id))
        for one in sightings
        if one.label.clickable and (box := one.box or places.get(one.label.id))
    ]
    return tuple(sorted(regions, key=lambda region: -region.box.area))
