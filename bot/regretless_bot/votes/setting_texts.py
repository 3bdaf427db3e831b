"""Terms written out as setting lines, which read back as the same terms."""

from regretless_bot.votes.setting_types import Scope, Setting, Switch, Type
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import drafts
from regretless_bot.wording.languages import NAMES, pick
from regretless_bot.wording.settings import value_name
from regretless_bot.wording.text import Text, joined, lines


def written(setting: Setting, terms: Terms) -> Text:
    """Its value. What only one vote can have is written by the card, unless it is off."""
    value = getattr(terms, setting.field)
    match setting.type:
        case Switch(on, off):
            return on[0] if value else off[0]
        case Type.LANGUAGE:
            return NAMES[pick([value])]
        case _ if not value:
            return "off"
        case Type.DEADLINE:
            return drafts.length(value)
        case Type.RULE if isinstance(value, tuple):
            return ", ".join(f"{points:g}" for points in value)
        case Type.MAJORITY if value == Terms.majority:
            return "simple"
        case Type.HOURS:
            return "-".join(f"{minute // 60:02}:{minute % 60:02}" for minute in value)
        case Type.TURNOUT if terms.turnout_share:
            return f"{100 * terms.turnout_share:.6g}%"
        case Type.LEVEL:
            return f"{100 * value:.6g}%"
    return str(value)


def write_group_settings(terms: Terms, unlike: Terms | None = None) -> Text:
    shown = [setting for setting in SETTINGS.values() if Scope.GROUP in setting.scope]
    if unlike:
        shown = [each for each in shown if str(written(each, terms)) != str(written(each, unlike))]
    return lines(
        *(joined(": ", [s.group_name or s.name, value_name(written(s, terms))]) for s in shown)
    )
