"""The field in which a roll is pasted or uploaded. Its form must be multipart."""

import base64
from contextlib import suppress

import htpy as h

from regretless_bot import limits
from regretless_bot.conversation import fields
from regretless_bot.conversation.store import VoteStore
from regretless_bot.platforms.web.markup import HtmlWriter
from regretless_bot.platforms.web.reader import Reader
from regretless_bot.wording import organiser as words
from regretless_bot.wording.text import spaced


async def read(store: VoteStore, reader: Reader) -> fields.Reading:
    # A row pasted from a sheet may begin with an empty cell, so nothing is stripped.
    return await fields.roll(store, reader.form.get("names", [""])[-1], _file(reader))


def field(html: HtmlWriter, *, sends_mail: bool) -> h.Node:
    """With what was sent, since a browser does not send a file twice."""
    text, file = html.reader.form.get("names", [""])[-1], _file(html.reader)
    hint = spaced(words.ROLL_HINT, words.WILL_MAIL if sends_mail else "")
    names = h.textarea(
        "#names",
        name="names",
        rows=4,
        spellcheck="false",
        autocomplete="off",
        placeholder=html.say(words.ROLL_EXAMPLE),
        aria_describedby="names-hint",
    )
    upload = h.input("#roll", type="file", name="roll", accept=".csv,.tsv,.txt,.xlsx")
    kept = None
    if file and len(file[1]) <= limits.MAX_FILE_BYTES:
        value = f"{base64.b64encode(file[1]).decode()} {file[0]}"
        kept = h.label(".choice")[
            h.input(type="checkbox", name="kept-roll", value=value, checked=True),
            html.say(words.FILE_KEPT.format(name=file[0])),
        ]
    return [
        html.labelled(words.ROLL, names[text], "names", hint),
        kept,
        html.labelled(words.ROLL_FILE, upload, "roll"),
    ]


def _file(reader: Reader) -> tuple[str, bytes] | None:
    if "roll" in reader.files:
        return reader.files["roll"][0]
    content, _, name = reader.sent("kept-roll").partition(" ")
    with suppress(ValueError):  # No browser changes it.
        return (name, base64.b64decode(content)) if content else None
    return None
