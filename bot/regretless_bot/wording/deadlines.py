"""Questions about the deadline of an opening message."""

from regretless.sentences import _
from regretless_bot.wording.text import OnPage, Text

IS_IT_A_SETTING = _("Does “{text}” say how to run the vote?")
ONLY_A_REMARK = _("No, it's only a remark")
NOT_READ = _("I couldn't read a deadline from “{text}”. Check the one shown.")
EACH_LASTS = _("Each time lasts {length}")
WHICH_ZONE = OnPage(
    _("Which time zone is “{text}” in? Tap, or reply with your city."),
    _("Which time zone is “{text}” in?"),
)
ZONE_KEPT = _("This group's time zone is now {zone}. /settings changes it.")


def in_zone(zone: str) -> Text:
    return _("Time zone: {place}").format(place=zone.rpartition("/")[2].replace("_", " "))
