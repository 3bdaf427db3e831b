"""Boxes and lines of text on a white PNG.

It uses a palette, since such a picture is compressed several times faster than one in full colour.
"""

import io
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from regretless_bot import lettering

WHITE = "#ffffff"

_EDGE_SHADES = 16
"""Each pair of ink and paper takes this many of the palette's 256 colours."""
_SHARE_LEFT_OF_ANCHOR = {"left": 0, "center": 0.5, "right": 1}


class Picture:
    """It grows downwards: `height` is how much of it is in use."""

    def __init__(self, width: int) -> None:
        self.width, self.height = width, 0.0
        self._palette = [ImageColor.getrgb(WHITE)]
        self._blends: dict[tuple[str, str], int] = {}
        self._boxes: list[tuple[int, tuple[int, int, int, int]]] = []
        self._texts: list[tuple[int, NDArray[np.uint8], tuple[int, int]]] = []

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        if (rgb := ImageColor.getrgb(colour)) not in self._palette:
            self._palette.append(rgb)
        corners = round(x), round(y), round(x + width), round(y + height)
        self._boxes.append((self._palette.index(rgb), corners))

    def write(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float,
        ink: str,
        align: Literal["left", "center", "right"] = "left",
        paper: str = WHITE,
    ) -> None:
        """Text lies over every box. `paper` is the colour behind it."""
        coverage, descent = lettering.stencil(text, size)
        rows, columns = coverage.shape
        corner = round(x - columns * _SHARE_LEFT_OF_ANCHOR[align]), round(baseline + descent) - rows
        self._texts.append((self._blend(paper, ink), coverage, corner))

    def png(self) -> bytes:
        image = Image.new("L", (self.width, round(self.height)))
        for colour, corners in self._boxes:
            image.paste(colour, corners)
        for first_shade, coverage, corner in self._texts:
            shades = coverage // (256 // _EDGE_SHADES)
            image.paste(Image.fromarray(shades + first_shade), corner, Image.fromarray(shades > 0))
        image.putpalette([channel for colour in self._palette for channel in colour])
        file = io.BytesIO()
        image.save(file, "png", compress_level=2)
        return file.getvalue()

    def _blend(self, paper: str, ink: str) -> int:
        """Where the shades from `paper` to `ink` start in the palette."""
        if (paper, ink) not in self._blends:
            self._blends[paper, ink] = len(self._palette)
            shades = np.linspace(ImageColor.getrgb(paper), ImageColor.getrgb(ink), _EDGE_SHADES)
            self._palette += map(tuple, shades.round().astype(int).tolist())
        return self._blends[paper, ink]
