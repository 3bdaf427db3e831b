"""Inline keyboards and their limits."""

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

    def to_json(self) -> Json:
        return present(text=self.label, callback_data=self.data, url=self.url, style=self.style)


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


def _read_button(source: object) -> Button:
    button = Button(
        *(field(source, name, str, "") for name in ("text", "callback_data", "url", "style"))
    )
    if not button.label.strip():
        raise bad_request("can't parse inline keyboard button: Button text must be non-empty")
    if not (button.data or button.url):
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
