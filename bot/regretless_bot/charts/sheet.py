"""Options' pictures on one sheet, each above its name."""

import math
from collections.abc import Sequence
from io import BytesIO
from statistics import median
from string import ascii_uppercase

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from regretless_bot.charts import fonts

_TILE = {1: 1200, 2: 780, 3: 640}
"""Its width, by the number of columns."""
_NARROWEST_TILE = 480


def sheet(names: Sequence[str], pictures: Sequence[bytes]) -> tuple[bytes, dict[str, str]]:
    """A JPEG, and the letters that stand on it for names that could not be told apart there."""
    images = [Image.open(BytesIO(picture)) for picture in pictures]
    columns = 2 if len(images) == 2 else round(math.sqrt(len(images)))
    width = _TILE.get(columns, _NARROWEST_TILE)
    shape = median(image.height / image.width for image in images)
    height, gap, size = int(width * min(max(shape, 0.4), 1.25)), width // 24, width // 12
    step_x, step_y, rows = width + gap, height + 2 * size, math.ceil(len(images) / columns)
    whole = columns * step_x + gap, rows * step_y + gap
    figure = Figure((whole[0] / fonts.DPI, whole[1] / fonts.DPI), fonts.DPI, facecolor="#eceff4")
    labels = [fonts.fitted(fonts.drawable(name), size, width) for name in names]
    legend = {}
    for index, (name, label, image) in enumerate(zip(names, labels, images, strict=True)):
        if not label or labels.count(label) > 1:
            legend[label := ascii_uppercase[index]] = name
        scale = min(width / image.width, height / image.height)
        tile = image.resize((math.ceil(image.width * scale), math.ceil(image.height * scale)))
        row, column = divmod(index, columns)
        middle, bottom = gap + column * step_x + width // 2, whole[1] - gap - row * step_y - height
        figure.figimage(np.asarray(tile), middle - tile.width // 2, bottom, origin="upper")
        place = middle / whole[0], (bottom - 1.2 * size) / whole[1]
        figure.text(*place, label, ha="center", font=fonts.font(size), parse_math=False)
    figure.savefig(drawn := BytesIO(), format="jpeg", dpi=fonts.DPI, pil_kwargs={"quality": 85})
    return drawn.getvalue(), legend
