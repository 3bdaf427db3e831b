"""The files on the form that sets up a vote: new ones, and those that it carries along."""

import base64
from contextlib import suppress

from regretless_bot import limits
from regretless_bot.charts.thumbnails import thumbnail
from regretless_bot.conversation.store import VoteStore
from regretless_bot.limits import Refusal
from regretless_bot.platforms.web.create_fields import Form, Picture
from regretless_bot.platforms.web.reader import Reader
from regretless_bot.reading.pictures import reduced
from regretless_bot.wording import openings, pictures
from regretless_bot.wording.text import Text, clip, joined, lines

_PREVIEW_BYTES = 10_000


async def take(store: VoteStore, form: Form) -> None:
    """The form keeps what is usable, even if the rest is refused."""
    reasons = await _take_pictures(store, form)
    form.table = _table(form.html.reader)
    if reasons:
        raise Refusal(lines(*reasons))


def _table(reader: Reader) -> tuple[str, bytes] | None:
    table = reader.files["table"][0] if "table" in reader.files else None
    if not table and reader.sent("kept"):
        content, _, name = reader.sent("kept").partition(" ")
        try:
            table = name, base64.b64decode(content)
        except ValueError:
            raise Refusal(openings.FILE_UNAVAILABLE) from None
    if table and len(table[1]) > limits.MAX_FILE_BYTES:
        raise Refusal(openings.FILE_TOO_BIG.format(limit=limits.MAX_FILE_BYTES // 10**6))
    return table


async def _take_pictures(store: VoteStore, form: Form) -> list[Text]:
    """Returns why any were left out."""
    reader = form.html.reader
    sent: list[tuple[str, str, str, bytes]] = []
    """Each one's row, caption, file name and content."""
    for row in form.numbered("option") if form.kind.takes_pictures else ():
        new = [("", *file) for file in reader.files.get(f"picture-{row}", [])]
        sent += [(row, *each) for each in (new or _kept(reader, f"kept-row-{row}"))[:1]]
    sent += [("", *each) for each in _kept(reader, "kept-picture")]
    sent += [("", "", *file) for file in reader.files.get("pictures", [])]
    by_row, together, reasons = dict[str, Picture](), dict[str, Picture](), list[Text]()
    for row, caption, file_name, data in sent[: limits.MAX_PICTURES]:
        try:
            digest, small = await store.compute(reduced, data)
            preview = await store.compute(thumbnail, small, _PREVIEW_BYTES)
            picture = Picture(digest, small, preview, caption, file_name)
            (by_row if row else together).setdefault(row or digest, picture)
        except Refusal as refusal:
            reason = pictures.LEFT_OUT.format(reason=refusal.cause)
            reasons.append(joined(": ", [clip(file_name, 60), reason]))
    if len(sent) > limits.MAX_PICTURES:
        reasons.append(pictures.TOO_MANY.format(limit=limits.MAX_PICTURES))
    form.row_pictures, form.pictures = by_row, list(together.values())
    return reasons


def _kept(reader: Reader, field: str) -> list[tuple[str, str, bytes]]:
    found = []
    for packed in reader.form.get(field, []):
        with suppress(ValueError):  # No browser changes it.
            picture, content, *name = packed.split(" ", 2)
            caption = reader.sent(f"kept-caption-{picture}")
            found.append((caption, "".join(name), base64.b64decode(content)))
    return found
