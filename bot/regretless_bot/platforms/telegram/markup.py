"""Views as Telegram's HTML and keyboards. Text becomes HTML here and nowhere else."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from gettext import NullTranslations
from string import Formatter
from typing import Any

from regretless.sentences import Sentence, Wordable
from regretless_bot.conversation import exports, guests
from regretless_bot.conversation.views.values import Button, DeepLink, Picker, Space, View
from regretless_bot.wording.telegram import FILES_FORBIDDEN
from regretless_bot.wording.text import Clipped, Joined, Styled, Text, clip, worded

SPACE = Space(message=4096, label=40)
ASIDE = 1024
"""Longer edits of an ephemeral message are reported to fail."""
_TAGS = {"bold": "b", "italic": "i", "copyable": "code", "example": "code"}
_LINK_BYTES = 7000
"""Telegram refuses a message whose entities take about 9,500 bytes, addresses included."""
_FORMATTED_DATE_UNITS, _DATE_UNITS, _DATE_SECONDS_AHEAD = 31, 127, 1098 * 24 * 3600
"""Telegram refuses a message with a date entity beyond these."""


def url_of(link: DeepLink, username: str) -> str:
    query = {"ballot": f"?start={link.vote_id}", "invite": "?startgroup=new", "private": ""}
    query["guests"] = f"?start={guests.START}{link.vote_id}"
    query["receipt"] = f"?start={exports.START}{link.vote_id}"
    return f"https://t.me/{username}{query[link.to]}"


def draw(view: View, language: NullTranslations, username: str, now: float) -> dict[str, Any]:
    writer = _Writer(language, username, now)
    keyboard = [[writer.button(button) for button in row] for row in view.buttons if row]
    body: dict[str, Any] = {"text": writer.markup(view.text), "keyboard": keyboard}
    if view.picker:
        body["picker"] = _picker(view.picker, language)
    # Views are fitted in English. Half of the room holds any text, counted in UTF-16 units.
    if len(body["text"]) > SPACE.message // 2 and _units(view.text, language) > SPACE.message:
        body["text"] = writer.markup(Clipped(view.text, SPACE.message // 2))
    # A file without a caption follows one that has it.
    if view.file and not view.file.is_picture and body["text"]:
        body["instead"] = writer.markup(FILES_FORBIDDEN)
    elif view.file and view.file.instead:
        body["instead"] = writer.markup(view.file.instead)
    return body


def _picker(picker: Picker, language: NullTranslations) -> dict[str, Any]:
    if not picker.label:
        return {"remove_keyboard": True}
    wanted = {"chat_is_channel": False, "bot_is_member": True, "request_title": True}
    request = {"request_id": picker.number} | wanted
    button = {"text": worded(picker.label, language), "request_chat": request}
    return {"keyboard": [[button]], "resize_keyboard": True}


def plain(markup: str) -> str:
    """What `draw` wrote, without its formatting."""
    return html.unescape(re.sub("<[^>]*>", "", markup))


def _units(text: Text, language: NullTranslations) -> int:
    return len(worded(text, language).encode("utf-16-le", "replace")) // 2


@dataclass
class _Writer:
    language: NullTranslations
    username: str
    now: float
    link_bytes: int = 0

    def markup(self, text: Text) -> str:
        match text:
            case Joined(separator, parts):
                return html.escape(separator, quote=False).join(map(self.markup, parts))
            case Styled("link", inner, url):
                self.link_bytes += len((address := html.escape(url)).encode())
                shown = self.markup(inner)
                is_over = self.link_bytes > _LINK_BYTES
                return shown if is_over else f'<a href="{address}">{shown}</a>'
            case Styled("time", inner, moment=moment):
                return self._date(inner, moment)
            case Styled("example", inner):
                # In privacy mode, only a command that names the bot is sure to reach it.
                command, space, rest = self.markup(inner).partition(" ")
                return f"<code>{command}@{self.username}{space}{rest}</code>"
            case Styled(style, inner):
                return f"<{_TAGS[style]}>{self.markup(inner)}</{_TAGS[style]}>"
            case Sentence() if text.arguments:
                return "".join(map(self.markup, self._parts(text)))
        return html.escape(worded(text, self.language), quote=False)

    def _parts(self, sentence: Sentence) -> Iterator[Text]:
        """Its arguments keep their styles."""
        for words, name, layout, _ in Formatter().parse(sentence.template(self.language)):
            yield words
            if name:
                value = sentence.arguments[name]
                yield value if isinstance(value, Wordable) else format(value, layout or "")

    def _date(self, text: Text, moment: float) -> str:
        """With a format, each reader sees their own time. Without, they get it by a tap."""
        units, shown = _units(text, self.language), self.markup(text)
        if units > _DATE_UNITS or not 0 < moment < self.now + _DATE_SECONDS_AHEAD:
            return shown
        own_time = ' format="wdt"' if units <= _FORMATTED_DATE_UNITS else ""
        return f'<tg-time unix="{int(moment)}"{own_time}>{shown}</tg-time>'

    def button(self, button: Button) -> dict[str, str]:
        label = clip(worded(button.label, self.language), SPACE.label)
        if isinstance(button.action, DeepLink) and button.action.to == "share":
            return {"text": label, "switch_inline_query": button.action.vote_id}
        if isinstance(button.action, DeepLink):
            return {"text": label, "url": url_of(button.action, self.username)}
        return {"text": label, "callback_data": button.action.pack()}
