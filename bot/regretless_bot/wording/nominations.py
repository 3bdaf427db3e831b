"""What people read while options are being put forward."""

from regretless.sentences import _, ngettext
from regretless_bot.wording import offers
from regretless_bot.wording.text import Text, spaced

NONE_YET = _("Nothing nominated yet.")
INVITATION = spaced(_("Nominations are open."), offers.NOMINATE)
VOTING_STARTS = _("Voting starts {time}")
AT_MOST = _("up to {count} in all")
AT_MOST_EACH = _("up to {count} each")
STILL_OPEN = _("⏰ Nominations are still open: {title}")
VOTING_OPEN = _("📣 Voting is open: {title}")
NOTHING_NOMINATED = _("Nothing was nominated for “{title}”, so there is no vote.")
UNOPPOSED = _("Nominations for “{title}” have closed with nothing to vote on. Unopposed: {names}.")

ASK = spaced(_("What do you nominate? Nobody sees that it came from you."), offers.SEND_NAME)
NOMINATED = _("Nominated: {names}.")
IS_THAT_ONE = _("Did you mean that as a nomination?")
NOMINATE_IT = _("Nominate “{name}”")
LOOKS_ALIKE = _("“{name}” looks like “{other}”, which is on the list already.")
ADD_ANYWAY = _("It's different: add it")
WAS_PRUNED = _("The organiser has taken {name} off the list.")
OWN_LIMIT = _("Each member may nominate up to {count}. Take one back first, with Undo.")
FULL = ngettext(
    "The list takes {count} option, so there is no room for that.",
    "The list takes {count} options, so there is no room for that.",
    "count",
)
NOT_YOURS = _("Only the member who nominated that, or an admin, can take it back.")
NEEDS_MORE = ngettext(
    "Voting needs at least {count} option.", "Voting needs at least {count} options.", "count"
)
NOT_VOTING_YET = spaced(_("Voting hasn't started."), offers.START_VOTING)
NOW_VOTING = spaced(_("Nominations have closed."), offers.CHANGE_OPTIONS)
EXTENDED = _("Nominations now stay open until {time}.")
REOPENED = _("Nominations are open again, until {time}.")

NOMINATE = _("Nominate")
START_VOTING = _("Start voting")


def on_the_ballot(count: int) -> Text:
    return ngettext("{count} option is on the ballot.", "{count} options are on the ballot.", count)
