"""A level's video, and the stills that most models get in its place. PyAV is imported on first use."""

import io
from collections.abc import Sequence

from PIL import Image

STILL_COUNT, STILL_WIDTH = 8, 640
"""As SimVerse's own runner sends a clip."""
JPEG_QUALITY = 90


def stills_of(video: bytes) -> list[bytes]:
    """JPEG stills, evenly spaced from the first frame to the last. None at all if it cannot be decoded."""
    import av

    try:
        with av.open(io.BytesIO(video), "r") as container:
            count = sum(bool(packet.size) for packet in container.demux(video=0))
        places = [round(still * (count - 1) / (STILL_COUNT - 1)) for still in range(STILL_COUNT)]
        with av.open(io.BytesIO(video), "r") as container:
            frames = enumerate(container.decode(video=0))
            # PyAV would keep a pool of threads, which a forked child of this process waits on for ever.
            found = {place: _still(frame.to_image(threads=1)) for place, frame in frames if place in places}
    except (av.FFmpegError, IndexError):
        return []
    return [found[place] for place in places] if found.keys() == set(places) else []


def video_of(pictures: Sequence[bytes], seconds: int) -> bytes:
    """An H.264 video of pictures that all have one size."""
    import av

    output = io.BytesIO()
    with av.open(output, "w", format="mp4") as container:
        stream = container.add_stream("h264", rate=len(pictures) // seconds)
        stream.width, stream.height = Image.open(io.BytesIO(pictures[0])).size
        for picture in pictures:
            container.mux(stream.encode(av.VideoFrame.from_image(Image.open(io.BytesIO(picture)))))
        container.mux(stream.encode())
    return output.getvalue()


def _still(frame: Image.Image) -> bytes:
    output, size = io.BytesIO(), (STILL_WIDTH, round(frame.height * STILL_WIDTH / frame.width))
    frame.resize(size, Image.Resampling.LANCZOS).save(output, "JPEG", quality=JPEG_QUALITY)
    return output.getvalue()
