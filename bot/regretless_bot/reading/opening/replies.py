"""A reply to a draft that gives settings. The draft will show how they were read."""

import re

from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.numbers import read_count
from regretless_bot.reading.opening.asides import guesses
from regretless_bot.reading.opening.setting_lines import SettingLines, Stated
from regretless_bot.reading.opening.shapes import UNTIL, is_about_the_vote
from regretless_bot.reading.terms import PER_OPTION, split_setting


def settings_in_reply(text: str, asked: str | None, now: float) -> dict[str, str]:
    """Empty unless every line is a setting, or the text answers the one that was `asked` for."""
    typed = [_setting_in(line.strip(), now) for line in text.splitlines() if line.strip()]
    settings = [stated for stated in typed if stated and stated[0] not in PER_OPTION]
    if len(settings) == len(typed):
        return dict(settings)
    if asked == "goal" and (count := read_count(text)):
        return {asked: f"top{count}"}
    # The time zone is asked for in passing, so a reply may as well be an option.
    if not asked or (asked == "time zone" and SettingLines(Doubts(), now).fault(asked, text)):
        return {}
    return {asked: text}


def _setting_in(line: str, now: float) -> Stated | None:
    settings = SettingLines(Doubts(), now)
    if not settings.take(f"?\n{line}")[1:] and len(settings.found) == 1:
        return settings.found[0]
    if stated := split_setting(line):
        return stated
    # "Until 18:00" may be an option.
    is_deadline = is_about_the_vote(line) and not re.match(UNTIL, line)
    meant = guesses(line, settings)
    return meant[0] if len(meant) == 1 and (is_deadline or meant[0][0] != "closes") else None
