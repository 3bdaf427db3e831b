"""Turns message text into plain text and entities, refusing the HTML that Telegram refuses."""

import re
from typing import NamedTuple

from .wire import ApiError, Json, bad_request

MAX_ENTITIES = 100

ENTITY_OF_TAG = {
    "a": "text_link",
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "u": "underline",
    "ins": "underline",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "span": "spoiler",
    "tg-spoiler": "spoiler",
    "tg-emoji": "custom_emoji",
    "tg-time": "date_time",
}
NAMED_CHARACTERS = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}

CHARACTER = re.compile(r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));?")
TAG_NAME = re.compile(r"</?([^\s>]*)")
ATTRIBUTE = re.compile(r"""\s*([^\s=>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
TAG_END = re.compile(r"\s*>")
AUTOMATIC = re.compile(
    r"(?P<url>\bhttps?://[^\s<>]*[^\s<>.,;:!?)'\"])"
    r"|(?<![\w/<>])(?P<bot_command>/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?)(?![\w/<>])"
    r"|(?<!\w)(?P<mention>@[A-Za-z0-9_]{4,32})(?!\w)"
)


class Span(NamedTuple):
    """An entity whose ends count code points."""

    start: int
    end: int
    details: Json


def parse(source: str, *, html: bool = False) -> tuple[str, list[Json]]:
    """The trimmed text that people see, and its entities with UTF-16 offsets."""
    untrimmed, spans = _read_html(source) if html else (source, [])
    text = untrimmed.strip()
    cut = len(untrimmed) - len(untrimmed.lstrip())
    spans = [Span(max(s.start - cut, 0), min(s.end - cut, len(text)), s.details) for s in spans]
    spans = [span for span in spans if span.start < span.end]
    literal = [span for span in spans if span.details["type"] in ("code", "pre", "text_link")]
    spans += [
        Span(found.start(), found.end(), {"type": found.lastgroup})
        for found in AUTOMATIC.finditer(text)
        if not any(span.start < found.end() and found.start() < span.end for span in literal)
    ]
    spans.sort(key=lambda span: (span.start, -span.end))
    return text, [
        {"offset": units(text[:start]), "length": units(text[start:end]), **details}
        for start, end, details in spans[:MAX_ENTITIES]
    ]


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _read_html(source: str) -> tuple[str, list[Span]]:
    text = ""
    spans: list[Span] = []
    open_tags: list[tuple[str, int, Json | None]] = []
    position = 0
    while tag := TAG_NAME.search(source, position):
        text += _unescape(source[position : tag.start()])
        name = tag[1].lower()
        if not tag[0].startswith("</"):
            attributes, position = _read_start_tag(source, tag)
            open_tags.append((name, len(text), _entity(tag, attributes)))
            continue
        if not open_tags:
            raise _refusal("Unexpected end tag", tag)
        if not (end := TAG_END.match(source, tag.end())):
            raise _refusal("Unclosed end tag", tag)
        expected, start, details = open_tags.pop()
        if name and name != expected:
            raise _refusal(
                "Unmatched end tag", tag, f', expected "</{expected}>", found "</{name}>"'
            )
        if details:
            spans.append(Span(start, len(text), details))
        position = end.end()
    if open_tags:
        raise bad_request(
            "can't parse entities: "
            f'Can\'t find end tag corresponding to start tag "{open_tags[-1][0]}"'
        )
    return text + _unescape(source[position:]), spans


def _read_start_tag(source: str, tag: re.Match[str]) -> tuple[dict[str, str], int]:
    position = tag.end()
    if position == len(source):
        raise _refusal("Unclosed start tag", tag)
    if tag[1].lower() not in ENTITY_OF_TAG:
        raise _refusal(f'Unsupported start tag "{tag[1].lower()}"', tag)
    attributes = {}
    while not (end := TAG_END.match(source, position)):
        if not (found := ATTRIBUTE.match(source, position)):
            raise _refusal("Unclosed start tag", tag)
        attributes[found[1].lower()] = _unescape(found[2] or found[3] or found[4] or "")
        position = found.end()
    return attributes, end.end()


def _entity(tag: re.Match[str], attributes: dict[str, str]) -> Json | None:
    name = tag[1].lower()
    details: Json = {"type": ENTITY_OF_TAG[name]}
    if name == "a":
        url = attributes.get("href", "")
        if mention := re.fullmatch(r"tg://user\?id=([0-9]{1,18})", url):
            user = {"id": int(mention[1]), "is_bot": False, "first_name": ""}
            return {"type": "text_mention", "user": user}
        # Telegram drops a link it cannot use and keeps its text.
        return details | {"url": url} if is_link(url) else None
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _refusal('Tag "span" must have class "tg-spoiler"', tag)
    if name == "blockquote" and "expandable" in attributes:
        return {"type": "expandable_blockquote"}
    if name == "tg-emoji":
        return details | {"custom_emoji_id": attributes.get("emoji-id", "")}
    if name == "tg-time":
        moment, style = attributes.get("unix", ""), attributes.get("format", "")
        if not (re.fullmatch("[0-9]{1,10}", moment) and re.fullmatch("r|w?[dD]?[tT]?", style)):
            raise _refusal("Invalid date or date format", tag)
        return details | {"unix_time": int(moment), "date_time_format": style}
    return details


def is_link(url: str) -> bool:
    return re.fullmatch(r"(?i:https?|tg)://\S+", url) is not None


def _unescape(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        if found[1]:
            return NAMED_CHARACTERS[found[1]]
        code = int(found[2]) if found[2] else int(found[3], 16)
        return chr(code) if 0 < code < 0x10FFFF and not 0xD800 <= code <= 0xDFFF else found[0]

    return CHARACTER.sub(character, text)


def _refusal(problem: str, tag: re.Match[str], detail: str = "") -> ApiError:
    offset = len(tag.string[: tag.start()].encode())
    return bad_request(f"can't parse entities: {problem} at byte offset {offset}{detail}")
