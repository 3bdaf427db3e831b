"""Settings' values, as people are shown them. The readers must know each translation."""

from regretless.sentences import pgettext
from regretless_bot.wording.text import Text

_VALUES: dict[str, Text] = {
    "on": pgettext("value", "on"),
    "off": pgettext("value", "off"),
    "everyone": pgettext("value", "everyone"),
    "admins": pgettext("value", "admins"),
    "one at a time": pgettext("value", "one at a time"),
    "auto": pgettext("value", "auto"),
    "pairs": pgettext("value", "pairs"),
    "lists": pgettext("value", "lists"),
    "borda": pgettext("value", "borda"),
    "plurality": pgettext("value", "plurality"),
    "veto": pgettext("value", "veto"),
    "approval": pgettext("value", "approval"),
    "instant-runoff": pgettext("value", "instant-runoff"),
}


def value_name(value: Text) -> Text:
    return _VALUES.get(value, value) if isinstance(value, str) else value
