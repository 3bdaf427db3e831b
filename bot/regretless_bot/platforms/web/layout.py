"""The frame of every page, and the files that it loads."""

import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import htpy as h
from aiohttp import web
from markupsafe import Markup

from regretless_bot.platforms.web.markup import drawn
from regretless_bot.platforms.web.reader import Reader
from regretless_bot.wording import languages
from regretless_bot.wording import web as words
from regretless_bot.wording.text import Text

PRODUCT = "Regretless"
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_FILES = {file.name: file.read_bytes() for file in (files(__package__) / "static").iterdir()}
_STATIC = f"/static/{hashlib.sha256(b''.join(sorted(_FILES.values()))).hexdigest()[:8]}"
_HEADER = drawn([h.header[h.a(href="/", translate="no")[PRODUCT]]])


def page(
    reader: Reader,
    title: str,
    *content: h.Node,
    uses: Sequence[str] = (),
    live: str = "",
    state: str = "",
    has_times: bool = False,
    zone: str = "?",
    status: int = 200,
) -> web.Response:
    """`uses` names its styles and scripts, beside those of every page.

    The script fetches it afresh when the stream at `live` reports another `state`, and
    if it `has_times` that were drawn by another `zone` than the reader's.
    """
    main = h.main(
        data_live=live or None,
        data_state=state or None,
        data_zone=(reader.zone or zone) if has_times else None,
    )
    footer = _footer(reader.language, reader.say(words.OFFLINE), reader.say(words.LANGUAGE))
    document = h.html(lang=reader.language.replace("_", "-"))[
        h.head[_head(*uses), h.title[title]], h.body[_HEADER, main[content], footer]
    ]
    return web.Response(status=status, text=str(document), content_type="text/html")


def notice(reader: Reader, heading: Text, text: Text, status: int = 200) -> web.Response:
    title = reader.say(heading)
    content = h.div(".panel.alone")[
        h.h1(tabindex=-1, data_focus=True)[title], h.p[reader.say(text)]
    ]
    return page(reader, title, content, status=status)


def is_scripted(request: web.Request) -> bool:
    """The page's script sent this form, and will put the reply in place itself."""
    return "X-Page" in request.headers


def go_to(request: web.Request, path: str) -> web.Response:
    if is_scripted(request):
        return web.Response(status=204, headers={"X-Go-To": path})
    return web.Response(status=303, headers={"Location": path})


async def static(request: web.Request, _: Reader) -> web.Response:
    if (name := request.match_info["name"]) not in _FILES:
        return web.Response(status=404)
    keep = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    kind = _TYPES[name.rpartition(".")[2]]
    response = web.Response(body=_FILES[name], content_type=kind, charset="utf-8", headers=keep)
    response.enable_compression()  # Pages are not compressed: their size would betray secrets.
    return response


@cache
def _head(*uses: str) -> Markup:
    def found(suffix: str) -> list[str]:
        names = (f"{name}.{suffix}" for name in ("page", *uses))
        return [f"{_STATIC}/{name}" for name in names if name in _FILES]

    return drawn(
        [
            h.meta(charset="utf-8"),
            h.meta(name="viewport", content="width=device-width, initial-scale=1"),
            h.meta(name="color-scheme", content="light dark"),
            h.link(rel="icon", href=f"{_STATIC}/icon.svg"),
            *(h.link(rel="stylesheet", href=address) for address in found("css")),
            *(h.script(type="module", src=address) for address in found("js")),
        ]
    )


@cache
def _footer(language: str, offline: str, label: str) -> Markup:
    choices = [
        h.a(
            href=f"?language={code}",
            lang=code.replace("_", "-"),
            aria_current="true" if code == language else None,
        )[name]
        for code, name in languages.NAMES.items()
    ]
    footer = h.footer[
        h.p("#offline", role="alert", data_text=offline),
        h.p("#spoken.unseen", role="status"),
        len(choices) > 1 and h.nav(aria_label=label)[choices],
    ]
    return drawn([footer])
