"""A kept picture, made small enough for a page on a slow connection."""

from io import BytesIO

from PIL import Image

_SIDES = (480, 400, 320, 260, 200, 160, 120, 80, 40)


def thumbnail(picture: bytes, most_bytes: int) -> bytes:
    """The largest WebP that fits."""
    with Image.open(BytesIO(picture)) as image:
        for side in _SIDES:
            image.thumbnail((side, side))
            image.save(small := BytesIO(), "WEBP", quality=65)
            if small.tell() <= most_bytes:
                break
    return small.getvalue()
