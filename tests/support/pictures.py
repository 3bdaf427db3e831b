"""Pictures to send, and ways to tell what one shows."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageColor

LOGOS = {"Fox": "red", "Owl": "blue", "Bear": "green"}


def encoded(image, kind="PNG", **options):
    image.save(content := BytesIO(), kind, **options)
    return content.getvalue()


def plain(colour, size=(300, 200), kind="PNG"):
    return encoded(Image.new("RGB", size, colour), kind)


def noisy(seed, size=(1600, 1200)):
    """Harder to compress than any photo."""
    pixels = np.random.default_rng(seed).integers(256, size=(150, 200, 3), dtype=np.uint8)
    return encoded(Image.fromarray(pixels).resize(size), "JPEG")


def album(names=LOGOS):
    return [(name, plain(colour)) for name, colour in zip(names, LOGOS.values(), strict=False)]


def logos_in(content):
    """Those whose colour fills a fiftieth of it or more."""
    pixels = np.asarray(Image.open(BytesIO(content)).convert("RGB").resize((80, 80)), dtype=int)
    return {
        name
        for name, colour in LOGOS.items()
        if (abs(pixels - ImageColor.getrgb(colour)).max(axis=2) < 20).mean() > 0.02
    }
