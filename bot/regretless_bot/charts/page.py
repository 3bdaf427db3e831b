"""A matplotlib figure that is measured in pixels from its top left, and grows downwards."""

import io
from collections.abc import Sequence
from typing import Any, Literal

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Rectangle
from matplotlib.transforms import Affine2D
from PIL import Image

from regretless_bot.charts.fonts import DPI, font


class Page:
    def __init__(self, width: int) -> None:
        self.width, self.height = width, 0.0
        self._figure, self._pixels = Figure(dpi=DPI, facecolor="white"), Affine2D()

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self._figure.add_artist(
            Rectangle((x, y), width, height, color=colour, linewidth=0, transform=self._pixels)
        )

    def stroke(self, points: Sequence[tuple[float, float]], breadth: float, colour: str) -> None:
        """A line with round ends, which for one point is a disc."""
        style: dict[str, Any] = {"color": colour, "transform": self._pixels, "zorder": 1}
        if len(points) == 1:
            self._figure.add_artist(Circle(points[0], breadth / 2, linewidth=0, **style))
        else:
            xs, ys = zip(*points, strict=True)
            self._figure.add_artist(Line2D(xs, ys, lw=breadth, solid_capstyle="round", **style))

    def write(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float,
        ink: str,
        align: Literal["left", "center", "right"] = "left",
    ) -> None:
        style: dict[str, Any] = {"color": ink, "ha": align, "parse_math": False, "usetex": False}
        self._figure.text(x, baseline, text, font=font(size), transform=self._pixels, **style)

    def png(self) -> bytes:
        height = round(self.height)
        self._figure.set_size_inches(self.width / DPI, height / DPI)
        self._pixels.clear().scale(1, -1).translate(0, height)
        pixels, size = FigureCanvasAgg(self._figure).print_to_buffer()
        file = io.BytesIO()
        Image.frombuffer("RGBA", size, pixels).convert("RGB").save(file, "png", compress_level=1)
        return file.getvalue()
