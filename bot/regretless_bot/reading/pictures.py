"""A picture as it was sent, to the copy that is kept."""

import hashlib
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, ImageStat

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.wording import pictures as wording

TOO_BIG = wording.TOO_BIG.format(
    megabytes=limits.MAX_PICTURE_BYTES // 10**6, megapixels=limits.MAX_PICTURE_PIXELS // 10**6
)
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_FIT = (limits.PICTURE_SIDE, limits.PICTURE_SIDE)
_NEARLY_WHITE = 225


def reduced(data: bytes) -> tuple[str, bytes]:
    """Its id, and an upright JPEG of its pixels alone."""
    if len(data) > limits.MAX_PICTURE_BYTES:
        raise Refusal(TOO_BIG)
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as sent:
            if sent.width * sent.height > limits.MAX_PICTURE_PIXELS:
                raise Image.DecompressionBombError
            sent.draft(None, _FIT)
            ImageOps.exif_transpose(sent, in_place=True)
            image = _flat(sent)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(TOO_BIG) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(wording.UNREADABLE) from None
    image.save(copy := BytesIO(), "JPEG", quality=82, optimize=True)
    return hashlib.sha256(copy.getvalue()).hexdigest()[:32], copy.getvalue()


def _flat(image: Image.Image) -> Image.Image:
    """Small, in sRGB, and on a background against which it can be seen."""
    profile = image.info.get("icc_profile")
    if image.mode == "I;16":  # Converting would clip its values.
        image = image.point(lambda value: value / 256)
    image = image if image.mode in ("CMYK", "RGBA") else image.convert("RGBA")
    image.thumbnail(_FIT)
    if profile:
        with suppress(ImageCms.PyCMSError):  # Its colours are then only a little off.
            mode, srgb = "RGB" if image.mode == "CMYK" else "RGBA", ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
            )
    image = image.convert("RGBA")
    [brightness] = ImageStat.Stat(image.convert("L"), image.getchannel("A")).mean
    flat = Image.new("RGB", image.size, "#333" if brightness > _NEARLY_WHITE else "white")
    flat.paste(image, mask=image)
    return flat
