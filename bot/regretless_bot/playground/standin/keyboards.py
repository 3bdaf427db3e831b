"""Keyboards and their limits."""

import json
from dataclasses import dataclass

from .markup import is_link
from .wire import Json, bad_request, field, present

MAX_DATA_BYTES = 64
MAX_IN_ROW = 12
MAX_BUTTONS = 100
MAX_MARKUP_BYTES = 10_000


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str = ""
    url: str = ""
    style: str = ""
    query: str = ""
    """Goes after the bot's name, in a chat that the person picks."""

    def to_json(self) -> Json:
        actions = present(callback_data=self.data, url=self.url, switch_inline_query=self.query)
        return present(text=self.label, style=self.style) | actions


@dataclass(frozen=True, slots=True)
class Picker:
    """A button in place of the phone's keyboard, which asks for one of the person's groups."""

    label: str
    request_id: int
    needs_bot: bool
    wants_title: bool


Keyboard = list[list[Button]]


def read_keyboard(markup: Json) -> Keyboard:
    rows = field(markup, "inline_keyboard", list, [])
    if not all(isinstance(row, list) for row in rows):
        raise bad_request('field "inline_keyboard" must be an Array of Arrays')
    keyboard = [[_read_button(button) for button in row[:MAX_IN_ROW]] for row in rows if row]
    size = len(json.dumps(rows, ensure_ascii=False, separators=(",", ":")).encode())
    if size > MAX_MARKUP_BYTES or sum(map(len, keyboard)) > MAX_BUTTONS:
        raise bad_request("reply markup is too long")
    return keyboard


def read_picker(markup: Json) -> Picker | None:
    match markup.get("keyboard"):
        case None:
            return None
        case [[{"text": str(label), "request_chat": {"chat_is_channel": False} as request}]]:
            if not -(2**31) <= (request_id := field(request, "request_id", int, 2**31)) < 2**31:
                raise bad_request('field "request_id" must be a 32-bit number')
            flags = (
                field(request, name, bool, False) for name in ("bot_is_member", "request_title")
            )
            return Picker(label, request_id, *flags)
    raise bad_request(
        "the stand-in imitates no reply keyboard but one button that asks for a group"
    )


def _read_button(source: object) -> Button:
    names = "text", "callback_data", "url", "style", "switch_inline_query"
    button = Button(*(field(source, name, str, "") for name in names))
    if not button.label.strip():
        raise bad_request("can't parse inline keyboard button: Button text must be non-empty")
    if not (button.data or button.url or button.query):
        raise bad_request(
            "can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard"
        )
    if button.style not in ("", "success", "danger", "primary"):
        raise bad_request("can't parse inline keyboard button: Invalid button style specified")
    if len(button.data.encode()) > MAX_DATA_BYTES:
        raise bad_request("BUTTON_DATA_INVALID")
    if button.url and not is_link(button.url):
        raise bad_request("BUTTON_URL_INVALID")
    return button
