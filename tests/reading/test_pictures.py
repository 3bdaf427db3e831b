"""The copy that is kept of a picture, and the option that it becomes."""

from io import BytesIO

import pytest
from PIL import Image, ImageCms

from regretless_bot import limits
from regretless_bot.charts.sheet import sheet
from regretless_bot.limits import Refusal
from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.opening.captions import Captioned, with_pictures
from regretless_bot.reading.pictures import reduced
from regretless_bot.votes.spec import Option
from tests.support.pictures import encoded, logos_in, noisy, plain


def kept(content):
    return Image.open(BytesIO(reduced(content)[1]))


def test_the_copy_is_small_upright_and_without_metadata():
    lying, exif = Image.new("RGB", (4000, 3000), "blue"), Image.Exif()
    lying.paste("red", (0, 0, 2000, 3000))
    exif[0x0112], exif[0x013B], exif[0x8825] = 6, "Ann Secret", {1: "N"}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    sent = encoded(lying, "JPEG", exif=exif, comment="Secret", xmp=b"Secret", icc_profile=profile)
    copy = kept(sent + b"Secret")
    assert copy.size == (960, 1280) and b"Secret" not in reduced(sent + b"Secret")[1]
    assert [marker for marker, _ in copy.applist] == ["APP0"]
    assert logos_in(encoded(copy.crop((0, 0, 960, 600)))) == {"Fox"}


@pytest.mark.parametrize(
    ("mode", "colour", "kind"),
    [
        ("L", 128, "JPEG"),
        ("CMYK", (0, 0, 0, 127), "JPEG"),
        ("I;16", 128 * 256, "PNG"),
        ("LA", (0, 127), "PNG"),
        ("P", (128, 128, 128), "GIF"),
        ("RGB", (128, 128, 128), "WEBP"),
    ],
)
def test_a_grey_stays_that_grey_however_it_was_saved(mode, colour, kind):
    copy = kept(encoded(Image.new(mode, (40, 30), colour), kind))
    assert copy.getpixel((5, 5)) == pytest.approx((128, 128, 128), abs=3)


@pytest.mark.parametrize("ink", ["white", "black"])
def test_a_logo_on_nothing_stands_out(ink):
    logo = Image.new("RGBA", (100, 100))
    logo.paste(ink, (30, 30, 70, 70))
    copy = kept(encoded(logo)).convert("L")
    assert abs(copy.getpixel((50, 50)) - copy.getpixel((5, 5))) > 180


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "damaged"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (lambda: plain("red", kind="TIFF"), "not a JPEG"),
        (lambda: noisy(1)[:20_000], "damaged"),
        (lambda: plain("red") + bytes(limits.MAX_PICTURE_BYTES), "10 MB"),
        (lambda: encoded(Image.new("1", (8000, 7000))), "50 megapixels"),
        (lambda: encoded(Image.new("1", (14_000, 14_000))), "50 megapixels"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        reduced(make())


def named(captions, listed=(), files=(), pick=0):
    files = files or [""] * len(captions)
    pictures = [
        Captioned(str(n), *each) for n, each in enumerate(zip(captions, files, strict=True))
    ]
    options = with_pictures([Option(name) for name in listed], pictures, first := Doubts(), "")
    if pick:
        picks = Doubts(dict.fromkeys(first.asked, pick))
        options = with_pictures([Option(name) for name in listed], pictures, picks, "")
    return " ".join(f"{option.name}={option.picture}" for option in options), len(first.asked)


def test_pictures_are_named_and_what_is_unclear_is_asked():
    assert named(["Fox", "", "fox"]) == ("Fox=0 Picture 2=1 fox (2)=2", 0)
    files = ["IMG_2041.JPG", "blue_owl.png", "PXL_20270302_1200.jpg"]
    assert named(["", "", ""], files=files) == ("Picture 1=0 blue owl=1 Picture 3=2", 0)
    assert named(["owl", ""], ["Fox", "Owl"]) == ("Fox=1 Owl=0", 0)
    assert named(["", ""], ["Fox", "Owl"], ["owl.png", "fox.png"]) == ("Fox=1 Owl=0", 0)
    assert named(["", ""], ["Fox", "Owl"]) == ("Fox=0 Owl=1", 0)
    assert named(["", ""], ["Neither"]) == ("Neither= Picture 1=0 Picture 2=1", 1)
    assert named(["", ""], ["A", "B", "C"], pick=1) == ("A=0 B=1 C=", 1)
    assert named([""], ["Fox", "Owl"]) == ("Fox= Owl=", 1)
    for caption in ("Fox\nOwl", "1. Fox\n2. Owl", "Fox, Owl"):
        assert named([caption, ""]) == ("Fox=0 Owl=1", 1)
    assert named(["Flat A\n900 €", ""], pick=1) == ("Flat A=0 Picture 2=1", 1)


def test_the_rest_of_a_caption_is_its_note():
    long = "A bright flat by the river, with two rooms, a balcony and a very small kitchen"
    pictures = [Captioned("a", "Flat A | 900 €\nNo pets"), Captioned("b", long)]
    first, second = with_pictures([], pictures, Doubts(), "")
    assert (first.name, first.note, second.note) == ("Flat A", "900 € No pets", long)
    assert len(second.name) <= 60


def test_a_sheet_fits_telegram_and_letters_stand_for_what_it_cannot_write():
    for count, size in [(1, (1280, 1)), (2, (1, 1280)), (6, (90, 160)), (20, (90, 160))]:
        names = ["🦊", *(f"${n}^$" for n in range(count - 1))]
        jpeg, legend = sheet(names, [reduced(plain("red", size))[1]] * count)
        width, height = Image.open(BytesIO(jpeg)).size
        assert width + height < 10_000 and 0.3 < width / height < 3 and legend == {"A": "🦊"}
